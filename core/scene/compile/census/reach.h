// Whether a derivation comes to run certain bodies.
#pragma once

#include "core/scene/compile/state_graph.h"

// Tells which bodies are looked for.
typedef struct {
    bool (*test)(const void *context, const StateKey *key, uint32_t definition);
    const void *context;
} Wanted;

// For each state, as an stb_ds array: at least the chance that such a body runs at or below it.
// Round a cycle, it is the chance at one visit.
double *reach_chances(const StateGraph *graph, Wanted wanted);

// NEVER includes a chance that is too small to show. PERHAPS is a search that gave up.
typedef enum { REACH_NEVER, REACH_PERHAPS, REACH_SURELY } Reach;

Reach reach_find(const StateGraph *graph, Wanted wanted);

// Whether such a body runs in a call that is scaled by at least `least_scale` in the world, as far
// as the largest calls of each generation tell. True if the search gives up.
bool reach_at_scale(const StateGraph *graph, Wanted wanted, double least_scale);
