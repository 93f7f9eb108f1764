// One `expect` command at work: it tests frames, remembers the worst, and reports on that.
#pragma once

#include "core/script/run/metric.h"

// Start with the first three fields set and the rest zeroed.
typedef struct {
    const Script *script;
    const Step *step;
    bool allows_blank; // the script says that these frames show nothing
    int frames;        // tested so far
    Reading worst;
    DrawnFrame *frame, *other; // the worst frame, and what it was compared with; may be NULL
} Assertion;

// Tests the scene or the last frame. `kept` is the frame that the step names, or NULL.
bool assertion_test(Assertion *assertion, Setup *setup, DrawnFrame *kept, Error *err);
bool assertion_holds(const Assertion *assertion);
// Reports the outcome, and writes the pictures of a failure.
bool assertion_report(Assertion *assertion, const Setup *setup, Error *err);
void assertion_finish(Assertion *assertion);
