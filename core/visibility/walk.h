// An exhaustive walk of the tree ray by ray, each strictly from front to back. It shares no work
// between pixels, but it does not mind long, thin nodes, whose order differs from pixel to pixel.
// It draws through the store's passes, between the store's own rounds.
#pragma once

#include "core/visibility/store.h"

// Its buffers are the store's.
typedef struct {
    Store *store;
    ViewRoots view;
    uint32_t bin_shift;    // of a square of pixels with its own mask of roots; 0 before there are any
    bool started;          // there are walkers
    uint32_t stack_height; // of each walker
    uint32_t busy;         // walkers, after the last round; the picture is done when none is
    bool too_deep;         // no stack is high enough, so the walk cannot go on
} Walk;

// It does no work yet, since most walks never have a round. The roots must last as long as it does.
Walk walk_of(Store *store, const ViewRoots *view);

// One round. `tests` is how many times it tested a ray against a node.
bool walk_step(Walk *walk, uint32_t *tests, Error *err);
