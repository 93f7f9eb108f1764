// An exhaustive traversal of the tree, for settled frames. It draws into the visibility buffer,
// nearest nodes first. A node leaves the stack once none of its children is pending, so an empty
// stack proves the picture exact, whatever the store's size.
//
// These rounds are a sweep: one order of nodes for all pixels. Where no order suits them all, a
// walk (see walk.h) takes turns with the sweep, and the first to finish ends the traversal. Both
// draw the same picture, and each culls against what the other has drawn.
#pragma once

#include "core/visibility/walk.h"

typedef struct {
    uint32_t rounds;
    int64_t work; // in children
} Effort;

// To start, zero it and call store_init().
typedef struct {
    Store store;
    Walk walk;
    uint32_t waiting; // nodes on the stack
    Effort swept, walked;
    int64_t most_work; // of each
    bool walk_won;     // the last traversal, which is probably much like this one
    bool gave_up;      // at the limit, with nodes still waiting
} Traversal;

// Starts from the roots, after visbuffer_begin(). They must last until it is done. A `hurried`
// traversal gives up much sooner.
bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, Error *err);

// One round, which is added to `stats`. The traversal is done when nothing is `waiting`.
bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err);
