// Holds readings against an expectation, and reports on the worst.
#pragma once

#include "core/script/run/metric.h"

// Start with the first four fields set and the rest zeroed.
typedef struct {
    const Script *script;
    const ScriptDesc *desc;
    const Step *step;
    bool expects_nothing; // the script says that these frames show nothing
    int frames;           // judged so far
    Reading worst;
    int worst_number;
    Snap frame, other; // copies of the worst frame and of what it was held against, if it failed
} Judge;

// Against the reference, the frame before (which need not exist) or the statistics.
bool judge_frame(Judge *judge, Renderer *reference, Snap *frame, Snap *before, Error *err);
bool judge_kept(Judge *judge, const Snap *frame, const Snap *kept, Error *err);
// For an update, the frame is held against itself: only one that shows nothing can fail.
bool judge_golden(Judge *judge, const Snap *frame, Error *err);
void judge_scene(Judge *judge, const Scene *scene);

bool judge_is_content(const Judge *judge);
// Reports the outcome, and writes the pictures of a failure.
bool judge_conclude(Judge *judge, Renderer *reference, const char *label, Error *err);
void judge_finish(Judge *judge);

// Reports on any step.
PRINTF_LIKE(6)
void judge_report(const Script *script, const ScriptDesc *desc, const Step *step, OutcomeKind kind,
                  const char *label, const char *format, ...);
