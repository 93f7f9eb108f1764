#include "app/interrupt.h"

#include <string.h>

// Ends the watch. By default it is ignored, so nobody sends it to mean anything else.
enum { SIGNAL_FINISH = SIGURG };

static void *watch(void *argument) {
    Interrupt *interrupt = argument;
    int number = 0;
    if (sigwait(&interrupt->signals, &number) != 0 || number == SIGNAL_FINISH)
        return NULL;
    (void)pthread_sigmask(SIG_UNBLOCK, &interrupt->signals, NULL);
    g_mutex_lock(&interrupt->writing);
    if (interrupt->tidy)
        interrupt->tidy(interrupt->context);
    (void)raise(number);
    return NULL;
}

bool interrupt_watch(Interrupt *interrupt, Error *err) {
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
    *interrupt = (Interrupt){0};
    (void)sigemptyset(&interrupt->signals);
    (void)sigaddset(&interrupt->signals, SIGNAL_FINISH);
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBERS); i++) {
        struct sigaction action;
        // What nohup ignores stays ignored.
        if (sigaction(NUMBERS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)sigaddset(&interrupt->signals, NUMBERS[i]);
    }
    (void)pthread_sigmask(SIG_BLOCK, &interrupt->signals, NULL);
    int failure = pthread_create(&interrupt->thread, NULL, watch, interrupt);
    return !failure || error_machine(err, "cannot start a thread: %s", strerror(failure));
}

void interrupt_set_tidy(Interrupt *interrupt, void (*tidy)(void *context), void *context) {
    g_mutex_lock(&interrupt->writing);
    interrupt->tidy = tidy;
    interrupt->context = context;
    g_mutex_unlock(&interrupt->writing);
}

void interrupt_finish(Interrupt *interrupt) {
    (void)pthread_kill(interrupt->thread, SIGNAL_FINISH);
    (void)pthread_join(interrupt->thread, NULL);
    (void)pthread_sigmask(SIG_UNBLOCK, &interrupt->signals, NULL);
}
