// Counts what a derivation makes from its state graph, without running it. Where rules choose at
// random, the figures are those expected.
#pragma once

#include "core/scene/compile/state_graph.h"

// Calls that wait, by their states. Zeroed, it is empty. The arrays are stb_ds arrays.
typedef struct {
    uint32_t *states; // that have calls waiting
    double *calls;    // for every state
    double total;
} Generation;

void generation_add(Generation *generation, uint32_t state, double calls);
void generation_clear(Generation *generation);
void generation_finish(Generation *generation);

// The figures between two generations.
typedef struct {
    double counted, waiting;
    size_t first_state; // into the log's `states`: those of the calls that wait
} CountStep;

// A step for each test of the limits. Zeroed, it is empty. The arrays are stb_ds arrays.
typedef struct {
    CountStep *steps;
    uint32_t *states;
} CountLog;

void count_log_finish(CountLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CountLog, count_log_finish)

// Goes generation by generation until a limit ends it, and expands the states that it meets. It
// sets the graph's `overflowed` if that takes too long.
bool count_generations(StateGraph *graph, Limits limits, Derivation *derivation, Error *err);
// The same from the middle of a derivation, which has these calls waiting. `log` may be NULL.
bool count_onward(StateGraph *graph, Limits limits, const Generation *waiting,
                  Derivation *derivation, CountLog *log, Error *err);

// What lies below a state, itself included.
typedef struct {
    double objects, log_objects; // the natural logarithm goes on where the count overflows
    bool certain;                // every choice gives the same count
    bool visible;
} Subtree;

// One for each state, as an stb_ds array.
Subtree *count_subtrees(const StateGraph *graph);
