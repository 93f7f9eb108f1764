// The live tree, which stays on the GPU from frame to frame.
#pragma once

#include "core/visibility/store.h"

// To start, zero it and call store_init().
typedef struct {
    Store store;
    uint32_t asked_slots; // the most so far; the driver may have allowed fewer
    uint32_t marked;      // the nodes whose marks may be set
    uint32_t node_count;  // at the end of the last update
    // How many nodes followed their parents in the last update. They are the first of the list, and
    // the `previous_nodes` buffer has them as they were before.
    uint32_t followed;
    uint32_t moves;    // of the camera, since the nodes last followed their parents
    uint64_t clearing; // the visibility buffer's `clearings` at the last update
    double time;
} LiveTree;

void live_reset(LiveTree *live);

// One frame: reprojects the tree, draws it, scatters it anew and grows it by a few levels. `view`
// must follow that of the last update, from the same finder. 2^depth_exponent is the typical depth.
bool live_update(LiveTree *live, const ViewRoots *view, const Lens *lens, int depth_exponent,
                 TreeStats *stats, Error *err);
