// An exhaustive traversal of the tree, for settled frames. It draws into the visibility buffer,
// nearest nodes first. A node waits on a stack while any of its children is neither drawn, hidden
// nor stored, so an empty stack proves the picture exact, whatever the store's size.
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
    uint32_t nodes;   // in the store
    uint32_t waiting; // on the stack
    Effort swept, walked;
    int64_t most_work; // of each
    bool has_tree;     // the store has every node of the last traversal
    bool reuses;       // this one started from those
    bool opened;       // it has had its first round
    bool done;
    bool walk_won; // the last traversal, which is probably much like this one
    bool gave_up;  // at the limit, with nodes still waiting
    bool spoilt;   // it has lost some ties
} Traversal;

// Call it after visbuffer_begin(). A `hurried` traversal gives up much sooner. With `same_view`,
// the last one differed only in its samples' places, its layer and having points no smaller, and
// this one starts from its nodes.
bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, bool same_view,
                     Error *err);

// One round, which is added to `stats`.
bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err);
