// Ends a state graph where a limit ends its derivation.
#pragma once

#include "core/scene/compile/state_graph.h"

// Ends every path after this many generations. States that come near the end are copied for each
// number of generations left. The graph cannot be expanded afterwards.
void cut_generations(StateGraph *graph, uint64_t generations);

// How far a call has come in its body: it has begun `made` calls of the edge, and all before it.
typedef struct {
    uint32_t state, alternative;
    uint32_t edge; // from the alternative's first
    uint64_t made;
} PathStep;

// Drops every call that has not begun. The path runs from the start, and each step is the latest
// call of the one before. Its states are copied, with the one alternative that they run.
void cut_after_path(StateGraph *graph, const PathStep *path, size_t length);
