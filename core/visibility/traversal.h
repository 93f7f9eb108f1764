// An exhaustive traversal of the tree, for settled frames. It draws into the visibility buffer,
// nearest nodes first. A node leaves the stack once none of its children is pending, so an empty
// stack proves the picture exact, whatever the store's size.
#pragma once

#include "core/visibility/store.h"

// To start, zero it and call store_init().
typedef struct {
    Store store;
    uint32_t waiting; // nodes on the stack
    uint32_t rounds;
    int64_t work_left; // in children
    bool gave_up;      // at the limit, with nodes still waiting
} Traversal;

// Starts from the roots, after visbuffer_begin(). A `hurried` traversal gives up much sooner.
bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, Error *err);

// One round, which is added to `stats`. The traversal is done when nothing is `waiting`.
bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err);
