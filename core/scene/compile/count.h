// Counts what a derivation makes from its state graph, without running it. Where rules choose at
// random, the figures are those expected.
#pragma once

#include "core/scene/compile/state_graph.h"

// Goes generation by generation until a limit ends it, and expands the states that it meets. It
// sets the graph's `overflowed` if that takes too long.
bool count_generations(StateGraph *graph, Limits limits, Derivation *derivation, Error *err);

// What lies below a state, itself included.
typedef struct {
    double objects, log_objects; // the natural logarithm goes on where the count overflows
    bool certain;                // every choice gives the same count
    bool visible;
} Subtree;

// One for each state, as an stb_ds array.
Subtree *count_subtrees(const StateGraph *graph);
