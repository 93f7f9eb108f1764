// Finds where a derivation of the table route ends, and which of the sets in its rules it reaches.
//
// Mostly the expected counts settle that. Where chance could move the end, where sizes are rough,
// or while a `set` lies ahead, the calls themselves are made, with the seeds that the engines will
// give them, until the counts do settle the rest.
#pragma once

#include "core/scene/compile/plan.h"
#include "core/scene/compile/state_graph.h"

typedef struct {
    Derivation derivation;
    Settings settings; // with the sets that rules reached
    bool complete;     // every call was made, so the figures are exact
} Census;

// Expands a new graph, and cuts it where the derivation ends. Nothing is of use if the graph has
// then `overflowed`.
Obstacle census_take(StateGraph *graph, const Plan *plan, Census *census, Error *err);
