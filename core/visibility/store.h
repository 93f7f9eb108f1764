// The store of nodes and its work lists, and the steps that live and settled frames share.
#pragma once

#include "core/engine/engine.h"
#include "core/view/zoom/roots.h"
#include "core/visibility/fault.h"
#include "core/visibility/gpu_table.h"
#include "core/visibility/visbuffer.h"

enum {
    STORE_UNIFORMS,
    STORE_RANGES,
    STORE_COUNTS,
    STORE_NODES,
    STORE_PREVIOUS_NODES, // live: the nodes of the frame before; traversal: the stack
    STORE_NODE_MARKS,     // live: who won a pixel; traversal: the children that are still pending
    STORE_KEYS,
    STORE_LEAVES,
    STORE_PARENTS,
    STORE_CHILDREN,
    STORE_PIECES,
    STORE_UNHIDDEN,
    STORE_CANDIDATES,
    STORE_CHILD_CLAIMS,
    STORE_NODE_CLAIMS, // live only
    STORE_ID_SET,      // see shaders/id_set.glsl
    STORE_ID_INDICES,
    STORE_LINKS,
    STORE_LINK_MATRICES,
    STORE_PENDING, // traversal only: for each node of this round, a mask of its pending children
    STORE_STACK_PENDING, // likewise for the stack
    STORE_WALK_UNIFORMS, // the rest are for walk.h
    STORE_WALK_ROOTS,
    STORE_WALK_BINS,
    STORE_WALKERS,
    STORE_WALK_BUSY,
    STORE_WALK_STILL_BUSY,
    STORE_WALK_COUNTS,
    STORE_WALK_NODES,
    STORE_WALK_PENDING,
    STORE_BUFFERS
};

typedef struct {
    const RendererDesc *desc; // for the slots that are wanted, and the faults
    VisBuffer *visbuffer;
    GpuTable *table;
    Buffer buffers[STORE_BUFFERS];
    Scope scope;
    TreeBlock block;
    uint32_t slots;
    uint32_t counts[COUNTS]; // as last read
} Store;

// It must not move afterwards. The arguments must outlive it, and scope_finish() frees it.
void store_init(Store *store, VisBuffer *visbuffer, GpuTable *table, const RendererDesc *desc);

// Makes room for about this many slots, or as many as the driver's buffers hold, and for `roots`
// nodes that take no slot. The nodes stay.
bool store_resize(Store *store, uint32_t slots, size_t roots, Error *err);

// Sets the parts of the block that follow the camera and the visibility buffer's lens.
void store_aim(Store *store, const ViewRoots *view);
void store_send_block(const Store *store);

// Writes the records of the roots to a buffer. With `opened`, the nodes that the root finder has
// opened come first, as empty groups, so that their stored copies are dropped like those of roots.
void store_write_roots(const Store *store, const ViewRoots *view, int buffer, bool opened);

// Empties every list but the nodes, of which there are `count`, none of them planned yet.
void store_start_lists(const Store *store, uint32_t count);
void store_set_count(const Store *store, int which, uint32_t value);
void store_rewind_nodes(const Store *store); // the next plan takes them all again
void store_read_counts(Store *store);        // waits for the GPU

#define LIST_BIT(list) (1U << (list))
void store_size_dispatches(const Store *store, uint32_t list_bits);
// Runs a pass over the planned part of a list.
void store_run(const Store *store, const char *pass, int list, uint32_t arg0, uint32_t arg1);

// The steps that both ways of growing the tree are made of.
void store_draw_points(const Store *store, bool before_pyramid); // of the planned nodes
// Makes the children of the listed parents, and draws those that are small primitives. A parent
// that lies `octaves` behind what is drawn, unless that is 0, is listed again instead.
void store_make_children(const Store *store, int parents, uint32_t octaves);
void store_admit_children(const Store *store, bool losers_too); // those that passed
void store_resolve(const Store *store);
