// An exhaustive walk of the tree ray by ray, each strictly from front to back. It shares no work
// between pixels, but it does not mind long, thin nodes, whose order differs from pixel to pixel.
// It draws through the store's passes, between the store's own rounds.
#pragma once

#include "core/visibility/store.h"

enum { WALK_MOST_WALKERS = 1 << 14 };

// The sun is so far away that a float cannot tell small objects apart, and to be sure of the
// nearest, a ray must try thousands. A shadow needs only one that is about as near.
typedef enum {
    WALK_EXACT,
    WALK_TRIAL, // of a few rays from a distant light, to choose between the other two
    WALK_ROUGH, // from a blank picture, on which nothing else may draw
} WalkKind;

// Its buffers are the store's.
typedef struct {
    Store *store;
    WalkKind kind;
    uint32_t first_solid;  // in the store's nodes
    bool started;          // there are walkers
    uint32_t busy;         // walkers, after the last round
    uint32_t stack_height; // of each
    uint32_t bin_shift;    // 0 until the roots are sorted into bins
    uint32_t trial_rounds; // of all its rays together
    bool done;
    bool too_deep; // no stack is high enough, so the walk cannot go on
} Walk;

// It does no work yet, since most walks never have a round.
Walk walk_of(Store *store);

// One round. The store must have room for a node for each walker after its first `nodes`. `tests`
// is how many times it tested a ray against a node.
bool walk_step(Walk *walk, uint32_t nodes, uint32_t *tests, Error *err);
