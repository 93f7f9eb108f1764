// The store of nodes: its buffers and their sizes, and the roots that each frame starts with.
#pragma once

#include "core/engine/engine.h"
#include "core/view/zoom/roots.h"
#include "core/visibility/fault.h"
#include "core/visibility/table/gpu_table.h"
#include "core/visibility/visbuffer.h"

enum {
    STORE_UNIFORMS,
    STORE_ROOTS, // nearest first
    STORE_ROOT_DEPTHS,
    STORE_ROOT_BINS,
    STORE_NODES,
    STORE_PREVIOUS_NODES, // live: those of the frame before; settled: room to compact them into
    STORE_MARKS,
    STORE_KIN,
    STORE_ENTRIES, // of the rounds' lists
    STORE_PLACES,  // for which sprouts collide
    STORE_ID_SET,

    STORE_KEYS, // one for each slot; these are for live.h
    STORE_PREVIOUS_KEYS,
    STORE_NEW_INDICES,
    STORE_CLAIMS,
    STORE_ROOT_IDS,
    STORE_EARLIER_ROOTS, // where they were in the frame before
    STORE_LINK_MATRICES,
    STORE_DOUBTS,
    STORE_RAY_PIXELS,
    STORE_LAST_TALLY,

    STORE_SPARE_MARKS, // for traversal.h

    STORE_WALK_UNIFORMS, // the rest are for walk.h
    STORE_WALKERS,
    STORE_WALK_BUSY,
    STORE_WALK_STILL_BUSY,
    STORE_WALK_COUNTS,
    STORE_WALK_NODES,
    STORE_WALK_PENDING,
    STORE_BUFFERS
};

typedef struct {
    unsigned faults;       // TreeFault flags
    uint32_t wanted_slots; // 0 follows the picture's size
    VisBuffer *visbuffer;
    GpuTable *table;
    Buffer buffers[STORE_BUFFERS];
    Scope scope;
    TreeBlock block;
    uint32_t slots;
    uint32_t planted; // the first nodes of a live frame, which come from the CPU
    uint32_t room;    // for nodes, in the buffers; it may be more than the block's capacity
} Store;

// It must not move afterwards. The arguments must outlive it, and scope_finish() frees it.
void store_init(Store *store, VisBuffer *visbuffer, GpuTable *table, unsigned faults);

uint32_t store_most_nodes(void); // that the driver's buffers hold

// Makes room for at least so many nodes. They stay, and so do the first `parents` entries of the
// list of parents, which may move.
bool store_reserve(Store *store, uint32_t nodes, uint32_t parents, Error *err);

// Where one of the rounds' lists starts among the entries.
uint32_t store_place(const Store *store, uint32_t list);

// Sets the block's slots for the sprouts of each round, and adds their clearing to `fills`.
bool store_clear_places(Store *store, uint32_t places, Fills *fills, Error *err);

// Sends the roots, and the block with those parts set that follow the camera and the lens.
// `indices`, unless NULL, gets the index that each root has among the nodes.
bool store_aim(Store *store, const ViewRoots *view, uint32_t *indices, Error *err);
void store_send_block(const Store *store);
void store_plant_roots(const Store *store); // copies them to the start of the nodes

// Empties the lists, but for `nodes` nodes, and zeroes the counters.
void store_start_lists(const Store *store, uint32_t nodes);

// Runs a pass over a list.
void store_run(const Store *store, PassId pass, uint32_t list, uvec4 args);
