#include "core/visibility/live.h"

#include "core/base/math/box.h"
#include "core/visibility/records.h"

enum {
    MOST_ROUNDS = 5,
    RIM_OCTAVES = 5,
    NEW_SHARE_FOR_PYRAMID = 3,
    FEWEST_DEFAULT_SLOTS = 1 << 16,
    MOST_DEFAULT_SLOTS = 1 << 22,
    MOVES_A_FOLLOW = 16, // rounding grows with the zoom in between, and stays far below a pixel
};
// In each round, parents this far behind what is drawn wait; 0 lets all through.
static const uint32_t WAITING_OCTAVES[MOST_ROUNDS + 1] = {1, 1, 3, 6, 9, 0};
static const double SLOTS_A_PIXEL = 2;

void live_reset(LiveTree *live) {
    live->node_count = 0;
    live->moves = 0;
    live->store.block.clock = 0;
}

// The store only ever grows, so a window that lowers its resolution keeps its tree.
static bool make_room(LiveTree *live, const Lens *lens, Error *err) {
    Store *store = &live->store;
    double by_size = SLOTS_A_PIXEL * lens->width * lens->height;
    uint32_t slots = store->desc->slots
                         ? store->desc->slots
                         : (uint32_t)fmin(fmax(by_size, FEWEST_DEFAULT_SLOTS), MOST_DEFAULT_SLOTS);
    uint32_t had = store->slots;
    if (slots <= live->asked_slots)
        return true;
    live->asked_slots = slots;
    if (!store_resize(store, slots, MAX_ROOTS, err))
        return false;
    buffer_fill(&store->buffers[STORE_NODE_MARKS], 0, store->buffers[STORE_NODE_MARKS].size, 0);
    if (store->slots != had)
        live->node_count = 0; // their tickets are for another map
    size_t nodes = store->block.node_capacity;
    return buffer_reserve(&store->buffers[STORE_PREVIOUS_NODES], nodes * sizeof(NodeRecord), err) &&
           buffer_reserve(&store->buffers[STORE_NODE_CLAIMS], nodes * 2 * sizeof(uint32_t), err);
}

// The set of stored ids is sized afresh for each frame, so that it stays in the cache.
static bool clear_id_set(Store *store, size_t nodes, bool with_indices, Error *err) {
    uint32_t buckets = 64;
    while (buckets < nodes / 2)
        buckets *= 2;
    store->block.id_set_buckets = buckets;
    size_t size = buckets * sizeof(uvec4);
    if (!buffer_reserve(&store->buffers[STORE_ID_SET], size, err) ||
        !buffer_reserve(&store->buffers[STORE_ID_INDICES], with_indices ? size : 0, err))
        return false;
    buffer_fill(&store->buffers[STORE_ID_SET], 0, size, NONE);
    buffer_fill(&store->buffers[STORE_ID_INDICES], 0, with_indices ? size : 0, 0);
    return true;
}

// Returns the exponent of the step's unit.
static int set_motion(TreeBlock *block, Affine motion) {
    int exponent = 0;
    (void)frexp(vec_length(motion.origin), &exponent);
    motion.origin = vec_scale(motion.origin, ldexp(1, -exponent));
    record_matrix(block->camera_move, &motion);
    return exponent;
}

// Starts the frame's list of nodes: the roots, then the last frame's winners in their new places.
static bool reproject(LiveTree *live, const ViewRoots *view, bool follow, Error *err) {
    Store *store = &live->store;
    Buffer *buffers = store->buffers;
    uint32_t roots = (uint32_t)(view->root_count + view->opened_count);
    buffer_swap(&buffers[STORE_NODES], &buffers[STORE_PREVIOUS_NODES]);
    if (!clear_id_set(store, (size_t)roots + live->node_count, follow, err))
        return false;
    store_write_roots(store, view, STORE_NODES, true);
    store->block.clock++;
    store->block.root_count = roots;
    int step_exponent = set_motion(&store->block, view->cut ? AFFINE_IDENTITY : view->camera_move);
    store_aim(store, view);
    store_send_block(store);

    store_start_lists(store, roots);
    store_size_dispatches(store, LIST_BIT(LIST_NODES));
    store_run(store, "insert_ids", LIST_NODES, follow, 0);
    passes_run(&store->scope, "reproject", live->node_count,
               (uvec4){.x = live->node_count, .y = (uint32_t)step_exponent});
    store_rewind_nodes(store);
    store_size_dispatches(store, LIST_BIT(LIST_NODES));
    store_run(store, "insert_ids", LIST_NODES, follow, roots);
    buffer_fill(&buffers[STORE_KEYS], 0, store->slots * sizeof(uint32_t), NONE);
    buffer_fill(&buffers[STORE_NODE_MARKS], 0, live->marked * sizeof(uint32_t), 0);
    return true;
}

static bool follow_parents(Store *store, bool animated, Error *err) {
    Buffer *buffers = store->buffers;
    size_t nodes = store->block.node_capacity;
    const Buffer *calls = &store->table->buffers[GPU_CALLS];
    uint32_t call_count = store->table->table->call_count;
    bool varies = store->table->varied.programs != NULL;
    if (!buffer_reserve(&buffers[STORE_LINKS], nodes * sizeof(uint32_t[2]), err) ||
        !buffer_reserve(&buffers[STORE_LINK_MATRICES],
                        varies ? (call_count + nodes) * sizeof(CallRecord) : 0, err))
        return false;
    if (varies)
        buffer_copy(&buffers[STORE_LINK_MATRICES], 0, calls, 0, call_count * sizeof(CallRecord));
    store_run(store, "link_parents", LIST_NODES, call_count, 0);
    store_run(store, "update_matrices", LIST_NODES, animated, 0);
    buffer_swap(&buffers[STORE_NODES], &buffers[STORE_PREVIOUS_NODES]);
    if (animated) { // those that were lost must not count as stored
        buffer_fill(&buffers[STORE_ID_SET], 0, store->block.id_set_buckets * sizeof(uvec4), NONE);
        store_run(store, "insert_ids", LIST_NODES, false, 0);
    }
    return true;
}

// Everything that is stored, solids included, is drawn before the first pyramid is built.
static void draw_stored(Store *store) {
    store_draw_points(store, true);
    store_size_dispatches(store, LIST_BIT(LIST_OCCLUDERS));
    store_make_children(store, LIST_OCCLUDERS, 0);
    buffer_copy(&store->buffers[STORE_COUNTS], COUNT_CARRIED * sizeof(uint32_t),
                &store->buffers[STORE_COUNTS], LIST_NODES * sizeof(uint32_t), sizeof(uint32_t));
    store_run(store, "split_points", LIST_UNHIDDEN, 0, 0);
    store_size_dispatches(store, LIST_BIT(LIST_NODES));
    store_draw_points(store, false);
    store_rewind_nodes(store);
    store_size_dispatches(store, LIST_BIT(LIST_NODES));
}

// Returns the number of rounds. Each adds a level wherever one is wanted.
static uint32_t grow(Store *store, bool still) {
    visbuffer_reduce(store->visbuffer);
    store_run(store, "scatter_stored", LIST_NODES, 0, 0);
    uint32_t nodes_in_pyramid = 0;
    for (uint32_t round = 0;; round++) {
        store_size_dispatches(store, LIST_BIT(LIST_PARENTS));
        store_make_children(store, LIST_PARENTS, still ? 0 : WAITING_OCTAVES[round]);
        store_read_counts(store);
        uint32_t nodes = store->counts[LIST_NODES];
        uint32_t offered = store->counts[COUNT_OFFERED];
        if (round == 0)
            nodes_in_pyramid = nodes;
        if (offered + store->counts[LIST_PARENTS] == 0 || round == MOST_ROUNDS)
            return round;
        // Otherwise a node in a crowded place could change a still picture long after the rest.
        store_admit_children(store, still && nodes + offered <= store->block.node_capacity);
        store_size_dispatches(store, LIST_BIT(LIST_NODES));
        store_draw_points(store, false);
        // An older pyramid is safe, and hides nearly as much if little is new.
        if (nodes + offered - nodes_in_pyramid > nodes_in_pyramid / NEW_SHARE_FOR_PYRAMID) {
            visbuffer_reduce(store->visbuffer);
            nodes_in_pyramid = nodes;
        }
    }
}

bool live_update(LiveTree *live, const ViewRoots *view, const Lens *lens, int depth_exponent,
                 TreeStats *stats, Error *err) {
    Store *store = &live->store;
    VisBuffer *visbuffer = store->visbuffer;
    if (!make_room(live, lens, err))
        return false;
    store->block.rim_exponent = depth_exponent + RIM_OCTAVES;
    if (view->cut || store->desc->faults & FAULT_NO_REPROJECTION)
        live->node_count = 0;
    bool animated = store->table->table->motions.timed && store->table->time != live->time;
    bool moved = !view->cut && !affine_equal(&view->camera_move, &AFFINE_IDENTITY);
    live->moves += moved;
    bool follow = live->node_count > 0 && (animated || live->moves >= MOVES_A_FOLLOW);
    live->moves = follow ? 0 : live->moves;
    live->time = store->table->time;

    // A still picture is kept, so that it can only improve, however tight the store is.
    Viewport viewport = viewport_of_lens(lens);
    bool still = live->node_count > 0 && !moved && !animated &&
                 live->clearing == visbuffer->clearings &&
                 viewport_equal(&viewport, &visbuffer->viewport);
    passes_define(store->scope.passes, "SETTLE", 0);
    if (!still && !visbuffer_begin(visbuffer, &viewport, err))
        return false;
    live->clearing = visbuffer->clearings;

    if (!reproject(live, view, follow, err) || (follow && !follow_parents(store, animated, err)))
        return false;
    draw_stored(store);
    uint32_t rounds = grow(store, still);
    live->followed = follow ? store->counts[COUNT_CARRIED] : 0;
    store_resolve(store);

    const uint32_t *counts = store->counts;
    live->node_count = live->marked = counts[LIST_NODES];
    *stats = (TreeStats){
        .slots = store->slots,
        .nodes = counts[LIST_NODES],
        .children = counts[COUNT_MADE],
        .dropped = (uint64_t)counts[COUNT_DROPPED] + counts[COUNT_LOST],
        .pending = (uint64_t)counts[COUNT_OFFERED] + counts[COUNT_DROPPED],
        .rounds = rounds,
    };
    return passes_check(store->scope.passes, err);
}
