#include "app/interrupt.h"

#include <pthread.h>
#include <unistd.h>

// `timeout` signals both the process and its group, and that must not count as a second Ctrl-C.
static void drop_echoes(const sigset_t *signals) {
    g_usleep(G_USEC_PER_SEC / 10);
    while (sigtimedwait(signals, NULL, &(struct timespec){0}) > 0)
        continue;
}

static void *watch(void *argument) {
    Interrupt *interrupt = argument;
    int number = 0;
    if (sigwait(&interrupt->signals, &number) != 0)
        return NULL;
    interrupt->pending = true;
    bool delayed = !g_mutex_trylock(&interrupt->delay);
    if (delayed)
        drop_echoes(&interrupt->signals);
    (void)pthread_sigmask(SIG_UNBLOCK, &interrupt->signals, NULL);
    if (delayed)
        g_mutex_lock(&interrupt->delay);
    g_mutex_lock(&interrupt->writing);
    if (interrupt->tidy)
        interrupt->tidy(interrupt->context);
    (void)raise(number);
    return NULL;
}

Interrupt *interrupt_watch(Error *err) {
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
    Interrupt *interrupt = g_new0(Interrupt, 1);
    (void)sigemptyset(&interrupt->signals);
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++) {
        struct sigaction action;
        // What nohup ignores stays ignored.
        if (sigaction(NUMBERS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)sigaddset(&interrupt->signals, NUMBERS[i]);
    }
    (void)pthread_sigmask(SIG_BLOCK, &interrupt->signals, NULL);
    pthread_attr_t attributes;
    (void)pthread_attr_init(&attributes);
    (void)pthread_attr_setstacksize(&attributes, 512 << 10); // the usual 8 MB count under `ulimit`
    int failure = pthread_create(&(pthread_t){0}, &attributes, watch, interrupt);
    (void)pthread_attr_destroy(&attributes);
    if (!failure)
        return interrupt;
    error_machine(err, "cannot start a thread: %s", strerror(failure));
    g_free(interrupt);
    return NULL;
}

void interrupt_set_tidy(Interrupt *interrupt, void (*tidy)(void *context), void *context) {
    g_mutex_lock(&interrupt->writing);
    interrupt->tidy = tidy;
    interrupt->context = context;
    g_mutex_unlock(&interrupt->writing);
}

void interrupt_delay(Interrupt *interrupt) {
    g_mutex_lock(&interrupt->delay);
}

void interrupt_allow(Interrupt *interrupt) {
    g_mutex_unlock(&interrupt->delay);
    while (interrupt->pending)
        (void)pause();
}
