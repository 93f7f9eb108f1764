// The tree that stays on the GPU from frame to frame.
#pragma once

#include "core/tree/store.h"

typedef struct {
    Store store;
    uint32_t wanted_slots; // 0 follows the picture's size
    uint32_t asked_slots;  // the most so far; the driver may have allowed fewer
    uint32_t marked;       // the nodes whose marks may be set
    uint32_t node_count;   // at the end of the last update
    // How many nodes followed their parents in the last update. They are the first of the list, and
    // the `stored` buffer has them as they were before.
    uint32_t followed;
    uint32_t moves;    // of the camera, since the nodes last followed their parents
    uint64_t clearing; // the visibility buffer's, when the last update drew on it
    double time;
    bool forgets; // FAULT_NO_REPROJECTION
} LiveTree;

// It must not move afterwards. `visibility buffer` and `table` must outlive it.
void live_init(LiveTree *live, VisBuffer *visbuffer, GpuTable *table, uint32_t slots,
               unsigned faults);
void live_finish(LiveTree *live);
void live_reset(LiveTree *live);

// One frame: draws the tree on the visibility buffer, scatters it anew and grows it by a few
// levels. `view` must be the finder's next after that of the last update. 2^depth_exponent is about
// the depth of what is seen.
bool live_update(LiveTree *live, const ViewRoots *view, const Lens *lens, int depth_exponent,
                 TreeStats *stats, Error *err);
