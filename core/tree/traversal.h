// Settling: the tree is drained onto the visibility buffer, nearest nodes first. A node leaves once
// it owes no child, so an empty store proves the picture exact, whatever the store's size.
#pragma once

#include "core/tree/store.h"

typedef struct {
    Store store;
    uint32_t wanted_slots; // 0 follows the visibility buffer's size
    uint32_t waiting;      // nodes on the stack
    uint32_t rounds;
    int64_t work_left; // in children
    bool gave_up;      // at the limit, with nodes still waiting
} Traversal;

// It must not move afterwards. `visibility buffer` and `table` must outlive it.
void traversal_init(Traversal *traversal, VisBuffer *visbuffer, GpuTable *table, uint32_t slots,
                    unsigned faults);
void traversal_finish(Traversal *traversal);

// Starts from the roots, on a visibility buffer that has been begun. A `hurried` traversal gives up
// much sooner.
bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, Error *err);

// One round, which is added to `stats`. The traversal is done when nothing is `waiting`.
bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err);
