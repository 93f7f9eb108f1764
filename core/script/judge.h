// Holds frames against an expectation, and reports on the worst.
#pragma once

#include "core/script/snap.h"
#include "core/script/step.h"

// Start with the first three fields set and the rest zeroed.
typedef struct {
    const Script *script;
    const ScriptDesc *desc;
    const Step *step;
    int frames;   // judged so far
    double worst; // of their values
    int worst_number;
    Snap frame, other; // copies of the worst frame and of what it was held against, if it failed
} Judge;

// Against the reference, the frame before (which need not exist) or the statistics.
bool judge_frame(Judge *judge, Scene *scene, Snap *frame, Snap *before, Error *err);
// Against a kept frame, or against the step's golden picture if `kept` is NULL.
bool judge_picture(Judge *judge, const Snap *frame, const Snap *kept, Error *err);

// Reports the outcome, and writes the pictures of a failure.
bool judge_conclude(Judge *judge, Scene *scene, const char *label, Error *err);
void judge_finish(Judge *judge);

// The outcome of any step, with no message yet.
Outcome judge_outcome(const Step *step, OutcomeKind kind, const char *label, const Source *source);
