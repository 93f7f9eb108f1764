// Settling: the tree is drained onto the canvas, nearest nodes first. A node leaves once it owes no
// child, so an empty store proves the picture exact, whatever the store's size.
#pragma once

#include "core/tree/store.h"

typedef struct {
    Store store;
    uint32_t wanted_slots; // 0 follows the canvas's size
    uint32_t waiting;      // nodes on the stack
    uint32_t rounds;
    int64_t work_left; // in children
    bool gave_up;      // at the limit, with nodes still waiting
} Drain;

// It must not move afterwards. `canvas` and `table` must outlive it.
void drain_init(Drain *drain, Canvas *canvas, GpuTable *table, uint32_t slots, unsigned faults);
void drain_finish(Drain *drain);

// Starts from the roots, on a canvas that has been begun. A `hurried` drain gives up much sooner.
bool drain_begin(Drain *drain, const ViewRoots *view, bool hurried, Error *err);

// One round, which is added to `stats`. The drain is done when nothing is `waiting`.
bool drain_step(Drain *drain, TreeStats *stats, Error *err);
