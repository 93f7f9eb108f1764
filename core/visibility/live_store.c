#include "core/visibility/live_store.h"

#include <assert.h>
#include <glib.h>

#include "core/base/math/box.h"
#include "core/visibility/live_roots.h"
#include "core/visibility/rounds.h"
#include "core/visibility/table/records.h"

static_assert(TREE_SHELVES == STORE_LEVELS + 1, "the levels and the pool");

enum {
    FEWEST_DEFAULT_SLOTS = 1 << 16,
    MOST_DEFAULT_SLOTS = 600000,         // the budget of memory: about 400 MB
    GRID_STEP = 1 << (STORE_LEVELS - 1), // so that every level has whole tiles
    RIM_OCTAVES = 5,
    // The budgets of children, for each pixel: of the nodes that a frame adds, and of its rays.
    GROWTH_A_PIXEL = 6,
    GROWTH_WITHOUT_RAYS = 48,
    GROWTH_AFTER_CUT = 2,
    PIXELS_A_PLACE = 96,
    RAY_STEPS_A_PIXEL = 32,
    FEWEST_BUDGETED_PIXELS = 1 << 14,
    MOST_BUDGETED_PIXELS = 1 << 25,
};
static const double SLOTS_A_PIXEL = 2;
// Bounds that allow for every position are loose, so more nodes seem to show.
static const double ROOM_FOR_FIELDS = 3;
static const double NEW_NODES_A_SLOT = 1;

// The map and its history buffers get about half of the slots, and the pool the rest.
static void divide_slots(TreeBlock *block, uint32_t slots) {
    double slots_a_tile = TILE_SLOTS * (1 - pow(0.25, STORE_LEVELS)) / 0.75;
    block->grid =
        GRID_STEP * (uint32_t)fmax(round(sqrt(slots / 2.0 / slots_a_tile) / GRID_STEP), 1);
    block->map_slots = (uint32_t)lround(block->grid * block->grid * slots_a_tile);
    block->pool_slots = (slots - block->map_slots) / 2;
}

static uint32_t power_of_two_above(uint32_t count) {
    return 1U << g_bit_storage(count);
}

static void release(Store *store) {
    scope_finish(&store->scope);
    store->room = store->slots = 0;
}

static bool allocate(Store *store, uint32_t slots, Error *err) {
    Buffer *buffers = store->buffers;
    uint32_t nodes = (uint32_t)(slots * (1 + NEW_NODES_A_SLOT)) + MAX_ROOTS;
    uint32_t id_places = 2 * power_of_two_above(nodes);
    size_t id_size = id_places * sizeof(uint32_t[2]);
    release(store);
    if (!store_reserve(store, nodes, 0, err) ||
        !buffer_reserve(&buffers[STORE_PREVIOUS_NODES], nodes * sizeof(NodeRecord), err) ||
        !buffer_reserve(&buffers[STORE_CLAIMS], nodes * sizeof(uvec4), err) ||
        !buffer_reserve(&buffers[STORE_NEW_INDICES], nodes * sizeof(uint32_t), err) ||
        !buffer_reserve(&buffers[STORE_KEYS], slots * sizeof(uint32_t), err) ||
        !buffer_reserve(&buffers[STORE_PREVIOUS_KEYS], slots * sizeof(uint32_t), err) ||
        !buffer_reserve(&buffers[STORE_ID_SET], id_size, err) ||
        !buffer_reserve(&buffers[STORE_LAST_TALLY], sizeof(Tally) + sizeof(ScaleBlock), err))
        return false;
    store->slots = slots;
    store->block.id_places = id_places;
    divide_slots(&store->block, slots);
    return true;
}

static uint32_t default_slots(const Store *store, const Lens *lens) {
    double slots = fmax(SLOTS_A_PIXEL * lens->width * lens->height, FEWEST_DEFAULT_SLOTS);
    slots *= store->table->table->motions.located ? ROOM_FOR_FIELDS : 1;
    return (uint32_t)fmin(slots, MOST_DEFAULT_SLOTS);
}

bool live_store_fit(Store *store, const Lens *lens, uint32_t *asked, bool *grown, Error *err) {
    uint32_t slots = store->wanted_slots ? store->wanted_slots : default_slots(store, lens);
    if (slots <= *asked)
        return true;
    double most = ((double)store_most_nodes() - MAX_ROOTS) / (1 + NEW_NODES_A_SLOT);
    if (most < TREE_MIN_SLOTS)
        return error_machine(err, "the driver's buffers are too small for a tree");
    uint32_t tried = (uint32_t)fmin(slots, most);
    if (tried != store->slots) {
        *asked = 0;
        *grown = false;
        while (!allocate(store, tried, err))
            if ((tried /= 2) < TREE_MIN_SLOTS)
                return false;
        *err = (Error){0};
    }
    *asked = slots;
    return true;
}

static void set_camera_move(TreeBlock *block, Affine motion) {
    (void)frexp(vec_length(motion.origin), &block->move_exponent);
    motion.origin = vec_scale(motion.origin, ldexp(1, -block->move_exponent));
    record_matrix(block->camera_move, &motion);
}

static void set_budgets(Store *store, const ViewRoots *view) {
    TreeBlock *block = &store->block;
    uint32_t pixels =
        CLAMP(visbuffer_pixels(store->visbuffer), FEWEST_BUDGETED_PIXELS, MOST_BUDGETED_PIXELS);
    uint32_t room = (uint32_t)(store->slots * NEW_NODES_A_SLOT);
    block->node_capacity = store->slots + room + (uint32_t)(view->root_count + view->closed_count);
    block->new_nodes = room / 4 * 3;
    block->growth = pixels * GROWTH_A_PIXEL;
    block->growth_after_cut = pixels * GROWTH_AFTER_CUT;
    block->growth_without_rays = pixels * GROWTH_WITHOUT_RAYS;
    block->places = room / 4 / GROWING_ROUNDS;
    block->places_with_rays = MIN(block->places, pixels / PIXELS_A_PLACE);
    block->ways = 1;
    block->ray_budget = pixels * RAY_STEPS_A_PIXEL;
}

static bool reserve_for_rays(Store *store, const ViewRoots *view, Error *err) {
    Buffer *buffers = store->buffers;
    ivec2 size = store->visbuffer->view.size;
    size_t bins =
        (size_t)((size.x - 1) / RAY_BIN_SIDE + 1) * (size_t)((size.y - 1) / RAY_BIN_SIDE + 1);
    size_t doubts = store->visbuffer->buffers[VISBUFFER_PYRAMID].size;
    bool fresh = doubts > buffers[STORE_DOUBTS].size;
    if (!buffer_reserve(&buffers[STORE_DOUBTS], doubts, err))
        return false;
    buffer_fill(&buffers[STORE_DOUBTS], 0, fresh ? doubts : 0, 0);
    return buffer_reserve(&buffers[STORE_RAY_PIXELS],
                          visbuffer_pixels(store->visbuffer) * sizeof(uint32_t), err) &&
           buffer_reserve(&buffers[STORE_ROOT_BINS],
                          bins * ((view->root_count + 31) / 32) * sizeof(uint32_t), err);
}

// See shaders/live/link_parents.comp.
static bool ready_link_matrices(Store *store, bool follow, Error *err) {
    size_t calls = store->table->table->call_count * sizeof(CallRecord);
    bool needed = follow && store->table->varied.programs;
    Buffer *matrices = &store->buffers[STORE_LINK_MATRICES];
    if (!buffer_reserve(matrices, needed ? calls + store->room * sizeof(CallRecord) : 0, err))
        return false;
    buffer_copy(matrices, 0, &store->table->buffers[GPU_CALLS], 0, needed ? calls : 0);
    return true;
}

bool live_store_begin(Store *store, const ViewRoots *view, double focus, bool grown, bool follow,
                      Fills *fills, Error *err) {
    Buffer *buffers = store->buffers;
    Lists *lists = store->visbuffer->lists;
    store->block.clock++;
    store->block.rim_exponent = ilogb(focus) + 1 + RIM_OCTAVES;
    set_camera_move(&store->block, view->cut ? AFFINE_IDENTITY : view->camera_move);
    set_budgets(store, view);
    buffer_swap(&buffers[STORE_NODES], &buffers[STORE_PREVIOUS_NODES]);
    buffer_swap(&buffers[STORE_KEYS], &buffers[STORE_PREVIOUS_KEYS]);
    if (!visbuffer_widen_ties(store->visbuffer, err) || !reserve_for_rays(store, view, err) ||
        !store_clear_places(store, store->block.places, fills, err) ||
        !ready_link_matrices(store, follow, err) || !live_roots_plant(store, view, follow, err))
        return false;

    store_start_lists(store, store->planted);
    if (grown) {
        size_t rest = offsetof(Tally, counts[COUNT_RESTING_UNTIL]);
        buffer_copy(&lists->buffer, LIST_LAST_NODES * sizeof(List), &buffers[STORE_LAST_TALLY],
                    LIST_NODES * sizeof(List), sizeof(List));
        buffer_copy(&lists->buffer, rest, &buffers[STORE_LAST_TALLY], rest, 2 * sizeof(uint32_t));
    } else { // each later frame finds it emptied by the one before
        fills_add(fills, &buffers[STORE_ID_SET], FEWEST_ID_PLACES * sizeof(uint32_t[2]), NONE);
    }
    fills_add(fills, &buffers[STORE_KEYS], store->slots * sizeof(uint32_t), NONE);
    visbuffer_forget_owners(store->visbuffer, fills);
    return true;
}

void live_store_end(Store *store) {
    const Buffer *last = &store->buffers[STORE_LAST_TALLY];
    buffer_copy(last, 0, &store->visbuffer->lists->buffer, 0, sizeof(Tally));
    buffer_copy(last, sizeof(Tally), &store->visbuffer->buffers[VISBUFFER_SCALE], 0,
                sizeof(ScaleBlock));
}

typedef struct {
    Tally tally;
    ScaleBlock scale;
} Figures;

void live_store_stage_stats(Store *store) {
    buffer_stage(&store->buffers[STORE_LAST_TALLY], 0, sizeof(Figures));
}

void live_store_collect_stats(Store *store, TreeStats *stats) {
    Figures figures;
    stats->slots = store->slots;
    stats->nearest = INFINITY;
    if (!buffer_collect(&store->buffers[STORE_LAST_TALLY], sizeof figures, &figures))
        return;
    const List *lists = figures.tally.lists;
    const uint32_t *counts = figures.tally.counts;
    stats->nodes = lists[LIST_NODES].size;
    stats->children = counts[COUNT_MADE];
    stats->dropped = (uint64_t)counts[COUNT_DEFERRED] + counts[COUNT_LOST];
    stats->pending = lists[LIST_PARENTS(ROUND_LAST)].size;
    stats->collisions = counts[COUNT_COLLISIONS];
    stats->traced = lists[LIST_RAYS].size;
    stats->nearest = depth_to_distance(figures.scale.nearest);
    memcpy(stats->held, &counts[COUNT_HELD], sizeof stats->held);
    stats->rounds = 0;
    for (uint32_t round = 0; round < ROUNDS; round++)
        stats->rounds += lists[LIST_SPROUTS(round)].size > 0;
    (void)visbuffer_has_room_for_ties(store->visbuffer, lists[LIST_TIES].size);
}

void live_store_read_stats(Store *store, TreeStats *stats) {
    live_store_stage_stats(store);
    buffer_count_wait();
    live_store_collect_stats(store, stats);
}
