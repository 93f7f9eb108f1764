// A chance to tidy up after Ctrl-C, SIGTERM or SIGHUP, however long the main thread is busy.
#pragma once

#include <pthread.h>
#include <signal.h>

#include "core/base/error.h"

typedef struct {
    void (*tidy)(void *context);
    void *context;
    sigset_t signals;
    pthread_t thread;
} Interrupt;

// Call it before any other thread starts. On a signal, `tidy` runs on a thread of its own, and the
// program then dies of that signal; a second one ends it at once.
bool interrupt_watch(Interrupt *interrupt, void (*tidy)(void *context), void *context, Error *err);
void interrupt_finish(Interrupt *interrupt);
