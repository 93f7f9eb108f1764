// What a `set` inside a rule does on the table route.
//
// Limits on generations and objects, the light and the camera change when a rule sets them. The
// other settings shape the table's rows, and so have one value throughout. A rule may still set one
// before it has had any effect: that set is then raised to the top level.
#pragma once

#include "core/base/math/interval.h"
#include "core/scene/compile/plan.h"
#include "core/scene/compile/state_graph.h"

typedef struct {
    const Grammar *grammar;
    Settings settings; // in force
    bool *in_order;    // for each set: its effect depends on when it runs. An stb_ds array
    bool any, sized;   // there are such sets; one is a limit on size
    uint32_t raised;   // as in the plan

    // What the calls have done so far.
    bool chosen, colored, too_small, too_large;
    Interval sizes; // of those that ran, where `sized`
} InnerSets;

InnerSets inner_sets_start(const Grammar *grammar, const Plan *plan);
void inner_sets_finish(InnerSets *sets);

// Tells of a call that is about to run. False if a limit on size drops it.
bool inner_sets_admit(InnerSets *sets, const Affine *matrix);
// Tells of a body that a call of a state runs, and runs those of its sets that are `in_order`.
Obstacle inner_sets_run(InnerSets *sets, const StateGraph *graph, uint32_t state,
                        const Alternative *body, Error *err);
// A set that is `in_order`, would have an effect now, and may run below one of these states. NULL
// if there is none.
const SetStatement *inner_sets_ahead(const InnerSets *sets, const StateGraph *graph,
                                     const uint32_t *states, size_t count);
// Runs the rest that a finished graph reaches. Fails where that cannot be told.
bool inner_sets_run_rest(InnerSets *sets, const StateGraph *graph, Error *err);

// For a set of which it is not known whether, or when, it runs. Returns false.
bool inner_set_refuse(const Grammar *grammar, const SetStatement *set, Error *err);
