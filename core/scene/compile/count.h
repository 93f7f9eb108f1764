// Counts what a derivation makes from its outline, without expanding it. Where rules choose at
// random, the figures are those expected.
#pragma once

#include "core/scene/compile/state_graph.h"
#include "core/scene/expand/expand.h"

typedef struct {
    uint64_t generations, objects; // each may be UNLIMITED
    double budget;                 // of objects, or of the calls of one generation
} CensusLimits;

typedef struct {
    DeriveEnd end;
    uint64_t generations; // that ran
    double objects;       // drawn
} Census;

// Goes generation by generation, as the derivation would, and expands the states that it meets. It
// sets the outline's `overflowed` if that takes too long.
bool census_run(Outline *outline, const CensusLimits *limits, Census *census, Error *err);

// Ends every path after this many generations. States that come near the end are copied for each
// number of generations left. The outline cannot be expanded afterwards.
void census_cut(Outline *outline, uint64_t generations);

// What lies below a state, itself included.
typedef struct {
    double objects, log_objects; // the natural logarithm goes on where the count overflows
    bool certain;                // every choice gives the same count
    bool visible;
} Tally;

// One for each state, as an stb_ds array.
Tally *census_tally(const Outline *outline);
