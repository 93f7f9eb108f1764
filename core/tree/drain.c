#include "core/tree/drain.h"

#include <stdlib.h>

enum {
    PIXELS_A_SLOT = 20, // a larger store costs much memory and gains little time
    FEWEST_DEFAULT_SLOTS = 1 << 14,
    MOST_SLOTS = 1 << 19, // keeps a round far below a driver's watchdog
    CROWDED_STACK = 4,    // times the slots
    CROWDED_SHARE = 4,    // of the slots, that a round then takes
    FIRST_WAYS = 1,
    ROUNDS_A_DOUBLING = 4,
    MOST_DOUBLINGS = 12,
    // The limits on one drain, which the manual states.
    MOST_ROUNDS = 100000,
    MOST_WORK_A_PIXEL = 2000,
    MOST_WORK_BESIDES = 20000000,
    HURRY = 64,
    RAYS_A_CHILD = 8, // cost about as much
};

void drain_init(Drain *drain, Canvas *canvas, GpuTable *table, uint32_t slots, unsigned faults) {
    *drain = (Drain){.wanted_slots = slots};
    store_init(&drain->store, canvas, table, faults);
}

void drain_finish(Drain *drain) {
    store_finish(&drain->store);
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static size_t stack_limit(void) {
    return buffer_limit(GL_RGBA32UI) / sizeof(NodeRecord);
}

static bool reserve_stack(Store *store, size_t nodes, Error *err) {
    if (nodes * sizeof(NodeRecord) <= store->buffers[STORE_STORED].size &&
        nodes * sizeof(uint32_t) <= store->buffers[STORE_DEBTS].size)
        return true;
    size_t room = 2 * nodes < stack_limit() ? 2 * nodes : stack_limit();
    return buffer_grow(&store->buffers[STORE_STORED], room * sizeof(NodeRecord), err) &&
           buffer_grow(&store->buffers[STORE_DEBTS], room * sizeof(uint32_t), err);
}

bool drain_begin(Drain *drain, const ViewRoots *view, bool hurried, Error *err) {
    Store *store = &drain->store;
    uint32_t by_size = canvas_pixels(store->canvas) / PIXELS_A_SLOT + FEWEST_DEFAULT_SLOTS;
    uint32_t slots = least(drain->wanted_slots ? drain->wanted_slots : by_size, MOST_SLOTS);
    if (!store_resize(store, slots, 0, err) || !reserve_stack(store, view->root_count, err) ||
        !buffer_reserve(&store->buffers[STORE_OWED], store->slots * sizeof(uint32_t), err))
        return false;
    store_aim(store, view);
    store_write_roots(store, view, STORE_STORED, 0);
    buffer_fill(&store->buffers[STORE_DEBTS], 0, view->root_count * sizeof(uint32_t), NONE);
    drain->waiting = (uint32_t)view->root_count;
    drain->rounds = 0;
    drain->work_left =
        ((int64_t)canvas_pixels(store->canvas) * MOST_WORK_A_PIXEL + MOST_WORK_BESIDES) /
        (hurried ? HURRY : 1);
    drain->gave_up = false;
    passes_define(store->canvas->passes, "SETTLE", 1);
    canvas_reduce(store->canvas);
    return true;
}

// Takes the newest nodes off the stack. A crowded stack is so worked depth first, and stops
// growing.
static void start_round(Drain *drain, uint32_t taken, uint32_t admitted) {
    Store *store = &drain->store;
    Buffer *buffers = store->buffers;
    const size_t word = sizeof(uint32_t);
    drain->waiting -= taken;
    buffer_copy(&buffers[STORE_NODES], 0, &buffers[STORE_STORED],
                drain->waiting * sizeof(NodeRecord), taken * sizeof(NodeRecord));
    buffer_copy(&buffers[STORE_OWED], 0, &buffers[STORE_DEBTS], drain->waiting * word,
                taken * word);
    buffer_fill(&buffers[STORE_MARKS], 0, taken * word, 0);
    buffer_fill(&buffers[STORE_KEYS], 0, store->slots * word, NONE);

    // What is still open after many rounds is sparse, and gains little from waiting its turn.
    store->block.ways = (uint32_t)FIRST_WAYS
                        << least(drain->rounds / ROUNDS_A_DOUBLING, MOST_DOUBLINGS);
    store->block.clock = drain->rounds++;
    store->block.node_capacity = taken + admitted;
    store_send_block(store);
    store_start_lists(store, taken);
    store_set_count(store, COUNT_STACK, drain->waiting);
    store_plan(store, LIST_BIT(LIST_NODES));
}

// Puts the nodes that won a slot on the stack, owing all their children.
static void push_new(Drain *drain, uint32_t taken) {
    Store *store = &drain->store;
    uint32_t added = least(store->counts[LIST_NODES], store->block.node_capacity) - taken;
    drain->waiting = store->counts[COUNT_STACK];
    buffer_copy(&store->buffers[STORE_STORED], drain->waiting * sizeof(NodeRecord),
                &store->buffers[STORE_NODES], taken * sizeof(NodeRecord),
                added * sizeof(NodeRecord));
    buffer_fill(&store->buffers[STORE_DEBTS], drain->waiting * sizeof(uint32_t),
                added * sizeof(uint32_t), NONE);
    drain->waiting += added;
}

static void report(const Drain *drain, TreeStats *stats) {
    const Store *store = &drain->store;
    stats->slots = store->slots;
    stats->nodes = drain->waiting > stats->nodes ? drain->waiting : stats->nodes;
    stats->children += store->counts[COUNT_MADE];
    stats->rounds++;
    stats->pending = drain->waiting;
}

static bool is_past_limit(const Drain *drain, uint32_t admitted) {
    return drain->rounds >= MOST_ROUNDS || drain->work_left < 0 ||
           drain->waiting + admitted > stack_limit();
}

bool drain_step(Drain *drain, TreeStats *stats, Error *err) {
    Store *store = &drain->store;
    bool crowded = drain->waiting > CROWDED_STACK * store->slots;
    uint32_t admitted = crowded ? store->slots / CROWDED_SHARE : store->slots;
    uint32_t taken = least(drain->waiting, admitted);
    if (is_past_limit(drain, admitted)) {
        drain->gave_up = true;
        drain->waiting = 0;
        return true;
    }
    if (!reserve_stack(store, (size_t)drain->waiting + admitted, err))
        return false;

    start_round(drain, taken, admitted);
    store_draw_points(store, false);
    store_plan(store, LIST_BIT(LIST_PARENTS));
    store_make_children(store, LIST_PARENTS, 0);
    store_admit_children(store, false);
    store_resolve(store);
    store_run_items(store, "carry", taken, 0);
    store_read_counts(store);
    push_new(drain, taken);
    if (drain->waiting)
        canvas_reduce(store->canvas);
    drain->work_left -=
        (int64_t)store->counts[COUNT_MADE] + store->counts[COUNT_RAYS] / RAYS_A_CHILD;
    report(drain, stats);
    return passes_check(store->canvas->passes, err);
}
