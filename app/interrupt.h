// A chance to tidy up after Ctrl-C, SIGTERM or SIGHUP, however long the main thread is busy.
#pragma once

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

#include "core/base/error.h"

typedef struct {
    GMutex writing; // hold it while a file is half written: a signal waits for it, and keeps it
    GMutex delay;   // a signal waits for this first
    atomic_bool pending;
    void (*tidy)(void *context);
    void *context;
    sigset_t signals;
} Interrupt;

// Call it before any other thread starts; it lasts as long as the program. On a signal, `tidy` runs
// on a thread of its own, and the program then dies of that signal; a second one ends it at once.
Interrupt *interrupt_watch(Error *err);
// `tidy` runs with `writing` held. Set it to NULL before its context ends.
void interrupt_set_tidy(Interrupt *interrupt, void (*tidy)(void *context), void *context);

// Between these two a signal only becomes `pending`, so that the caller can save its work. If one
// is, interrupt_allow() does not return.
void interrupt_delay(Interrupt *interrupt);
void interrupt_allow(Interrupt *interrupt);
