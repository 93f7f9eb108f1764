#include "core/visibility/store.h"

#include <glib.h>

#include "core/visibility/records.h"

enum {
    CHILDREN_A_SLOT = 6,
    FEWEST_CHILDREN = 1 << 17,
    GRID_STEP = 1 << (STORE_LEVELS - 1), // so that every level has whole tiles
};

void store_init(Store *store, VisBuffer *visbuffer, GpuTable *table, const RendererDesc *desc) {
    *store = (Store){
        .desc = desc,
        .visbuffer = visbuffer,
        .table = table,
        .buffers =
            {
                [STORE_UNIFORMS] = {.name = "tree"},
                [STORE_RANGES] = {.name = "ranges"},
                [STORE_COUNTS] = {.name = "counts"},
                [STORE_NODES] = {.name = "nodes", .format = GL_RGBA32UI},
                [STORE_PREVIOUS_NODES] = {.name = "previous_nodes", .format = GL_RGBA32UI},
                [STORE_NODE_MARKS] = {.name = "marks", .format = GL_R32UI},
                [STORE_KEYS] = {.name = "keys", .format = GL_R32UI},
                [STORE_LEAVES] = {.name = "leaves", .format = GL_RGBA32UI},
                [STORE_PARENTS] = {.name = "parents"},
                [STORE_CHILDREN] = {.name = "children", .format = GL_RG32UI},
                [STORE_PIECES] = {.name = "pieces", .format = GL_RG32UI},
                [STORE_UNHIDDEN] = {.name = "unhidden", .format = GL_RG32UI},
                [STORE_CANDIDATES] = {.name = "candidates", .format = GL_RG32UI},
                [STORE_CHILD_CLAIMS] = {.name = "child_claims", .format = GL_RG32UI},
                [STORE_NODE_CLAIMS] = {.name = "node_claims", .format = GL_RG32UI},
                [STORE_ID_SET] = {.name = "id_set", .format = GL_RGBA32UI},
                [STORE_ID_INDICES] = {.name = "id_indices", .format = GL_R32UI},
                [STORE_LINKS] = {.name = "links", .format = GL_RG32UI},
                [STORE_LINK_MATRICES] = {.name = "link_matrices", .format = GL_RGBA32UI},
                [STORE_PENDING] = {.name = "pending", .format = GL_R32UI},
                [STORE_STACK_PENDING] = {.name = "stack_pending", .format = GL_R32UI},
                [STORE_WALK_UNIFORMS] = {.name = "walk"},
                [STORE_WALK_ROOTS] = {.name = "walk_roots", .format = GL_RGBA32UI},
                [STORE_WALK_BINS] = {.name = "walk_bins", .format = GL_R32UI},
                [STORE_WALKERS] = {.name = "walkers"},
                [STORE_WALK_BUSY] = {.name = "walk_busy", .format = GL_R32UI},
                [STORE_WALK_STILL_BUSY] = {.name = "walk_still_busy"},
                [STORE_WALK_COUNTS] = {.name = "walk_counts"},
                [STORE_WALK_NODES] = {.name = "walk_nodes", .format = GL_RGBA32UI},
                [STORE_WALK_PENDING] = {.name = "walk_pending"},
            },
        .scope = {table->passes, store->buffers, STORE_BUFFERS, &visbuffer->scope},
        .block.switches = (desc->faults & FAULT_NO_LEVELS ? SWITCH_NO_LEVELS : 0) |
                          (desc->faults & FAULT_NO_POOL ? SWITCH_NO_POOL : 0) |
                          (desc->faults & FAULT_NO_EVIDENCE ? SWITCH_NO_EVIDENCE : 0) |
                          (desc->faults & FAULT_NO_PYRAMID ? SWITCH_NO_PYRAMID : 0),
    };
}

// The map and its history buffers get about half of the slots, and the pool the rest.
static void divide_slots(TreeBlock *block, uint32_t slots) {
    double slots_a_tile = TILE_SLOTS * (1 - pow(0.25, STORE_LEVELS)) / 0.75;
    block->grid =
        GRID_STEP * (uint32_t)fmax(round(sqrt(slots / 2.0 / slots_a_tile) / GRID_STEP), 1);
    block->map_slots = (uint32_t)lround(block->grid * block->grid * slots_a_tile);
    block->pool_slots = (slots - block->map_slots) / 2;
}

bool store_resize(Store *store, uint32_t slots, size_t roots, Error *err) {
    // A frame's list holds the winners of the last, those that then displace them, and the roots.
    size_t most_nodes = buffer_limit(GL_RGBA32UI) / sizeof(NodeRecord);
    if (most_nodes < roots + 2 * (size_t)TREE_MIN_SLOTS)
        return error_machine(err, "the driver's buffers are too small for a tree");
    size_t most_slots = (size_t)fmin((double)(most_nodes - roots) / 2, 1 << 25);
    store->slots = slots < most_slots ? slots : (uint32_t)most_slots;
    size_t nodes = 2 * (size_t)store->slots + roots;
    size_t children = CHILDREN_A_SLOT * (size_t)store->slots + FEWEST_CHILDREN;
    divide_slots(&store->block, store->slots);
    store->block.node_capacity = (uint32_t)nodes;
    store->block.child_capacity = (uint32_t)children;

    const size_t word = sizeof(uint32_t);
    const size_t sizes[STORE_BUFFERS] = {
        [STORE_UNIFORMS] = sizeof(TreeBlock),
        [STORE_RANGES] = LISTS * sizeof(Range),
        [STORE_COUNTS] = (COUNTS + 2 * PARENT_CLASSES) * word,
        [STORE_NODES] = nodes * sizeof(NodeRecord),
        [STORE_NODE_MARKS] = nodes * word,
        [STORE_KEYS] = store->slots * word,
        [STORE_LEAVES] = nodes * sizeof(uvec4),
        [STORE_PARENTS] = 2 * nodes * sizeof(uvec4),
        [STORE_CHILDREN] = children * 2 * word,
        [STORE_PIECES] = children * 2 * word,
        [STORE_UNHIDDEN] = children * 2 * word,
        [STORE_CANDIDATES] = children * 2 * word,
        [STORE_CHILD_CLAIMS] = children * 2 * word,
    };
    for (int i = 0; i < STORE_BUFFERS; i++)
        if (!buffer_grow(&store->buffers[i], sizes[i] ? sizes[i] : word, err))
            return false;
    return true;
}

void store_aim(Store *store, const ViewRoots *view) {
    const Table *table = store->table->table;
    TreeBlock *block = &store->block;
    record_matrix(block->to_world, &view->to_world);
    block->world_exponent = view->world_exponent;
    block->size_limits = (vec2){table->min_size > 0 ? (float)log2(table->min_size) : -1e9F,
                                table->max_size > 0 ? (float)log2(table->max_size) : 1e9F};
    block->knee = (float)lens_extent(&store->visbuffer->viewport.lens).widest_angle;
}

void store_send_block(const Store *store) {
    buffer_write(&store->buffers[STORE_UNIFORMS], 0, sizeof store->block, &store->block);
}

void store_write_roots(const Store *store, const ViewRoots *view, int buffer, bool opened) {
    const GpuTable *gpu = store->table;
    size_t first = opened ? view->opened_count : 0, count = first + view->root_count;
    NodeRecord *records = g_new0(NodeRecord, count);
    for (size_t i = 0; i < first; i++) {
        records[i].id = view->opened_ids[i];
        record_matrix(records[i].matrix, &AFFINE_IDENTITY);
    }
    for (size_t i = first; i < count; i++) {
        const Root *root = &view->roots[i - first];
        records[i] = record_root(gpu->table, root, gpu->row_flags[root->row]);
    }
    buffer_write(&store->buffers[buffer], 0, count * sizeof *records, records);
    g_free(records);
}

void store_set_count(const Store *store, int which, uint32_t value) {
    buffer_fill(&store->buffers[STORE_COUNTS], (size_t)which * sizeof value, sizeof value, value);
}

void store_rewind_nodes(const Store *store) {
    buffer_fill(&store->buffers[STORE_RANGES], LIST_NODES * sizeof(Range), sizeof(Range), 0);
}

void store_start_lists(const Store *store, uint32_t count) {
    const Buffer *counts = &store->buffers[STORE_COUNTS];
    buffer_fill(counts, 0, counts->size, 0);
    store_set_count(store, LIST_NODES, count);
    buffer_fill(&store->buffers[STORE_RANGES], 0, LISTS * sizeof(Range), 0);
}

void store_read_counts(Store *store) {
    buffer_read(&store->buffers[STORE_COUNTS], 0, sizeof store->counts, store->counts);
}

void store_run(const Store *store, const char *pass, int list, uint32_t arg0, uint32_t arg1) {
    passes_run_indirect(&store->scope, pass, &store->buffers[STORE_RANGES],
                        (size_t)list * sizeof(Range), (uvec4){.x = arg0, .y = arg1});
}

void store_size_dispatches(const Store *store, uint32_t list_bits) {
    passes_run(&store->scope, "size_dispatches", 1, (uvec4){.x = list_bits});
}

void store_draw_points(const Store *store, bool before_pyramid) {
    store_run(store, "classify", LIST_NODES, before_pyramid, 0);
    store_size_dispatches(store, LIST_BIT(LIST_WINNERS) | LIST_BIT(LIST_LEAVES));
    if (before_pyramid)
        store_run(store, "draw_points", LIST_WINNERS, true, LIST_WINNERS);
    store_run(store, "draw_points", LIST_LEAVES, before_pyramid, LIST_LEAVES);
}

void store_make_children(const Store *store, int parents, uint32_t octaves) {
    bool before_pyramid = parents == LIST_OCCLUDERS;
    store_run(store, "list_children", parents, (uint32_t)parents, octaves);
    store_size_dispatches(store, LIST_BIT(LIST_CHILDREN));
    store_run(store, "make_children", LIST_CHILDREN, before_pyramid, 0);
    store_size_dispatches(store, LIST_BIT(LIST_PIECES) | LIST_BIT(LIST_UNHIDDEN));
    store_run(store, "draw_pieces", LIST_PIECES, 0, 0);
    if (before_pyramid)
        return;
    store_run(store, "ray_cull", LIST_UNHIDDEN, 0, 0);
    store_size_dispatches(store, LIST_BIT(LIST_CANDIDATES));
}

void store_admit_children(const Store *store, bool losers_too) {
    store_run(store, "scatter", LIST_CANDIDATES, 0, 0);
    store_run(store, "append_winners", LIST_CANDIDATES, losers_too, 0);
}

void store_resolve(const Store *store) {
    store_size_dispatches(store, LIST_BIT(LIST_FRAGMENTS));
    store_run(store, "resolve", LIST_FRAGMENTS, 0, 0);
    store_size_dispatches(store, LIST_BIT(LIST_TIES));
    store_run(store, "resolve_ties", LIST_TIES, 0, 0);
}
