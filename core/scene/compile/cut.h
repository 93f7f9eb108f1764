// Applies `maxdepth` to a state graph.
#pragma once

#include "core/scene/compile/state_graph.h"

// Ends every path after this many generations. States that come near the end are copied for each
// number of generations left. The graph cannot be expanded afterwards.
void cut_generations(StateGraph *graph, uint64_t generations);
