// Under AddressSanitizer, resident memory rises and falls with its allocator's own books. So a
// sanitized program answers SIGUSR1 with the bytes that are in use, as "heap N" on standard error.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): GCC ships no header for it
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static void print_heap(int number) {
    (void)number;
    char line[32];
    int length =
        snprintf(line, sizeof line, "heap %zu\n", __sanitizer_get_current_allocated_bytes());
    (void)!write(STDERR_FILENO, line, (size_t)length);
}

__attribute__((constructor)) static void install(void) {
    struct sigaction action = {.sa_handler = print_heap, .sa_flags = SA_RESTART};
    if (__sanitizer_get_current_allocated_bytes)
        (void)sigaction(SIGUSR1, &action, NULL);
}
