#include "core/visibility/traversal.h"

#include <glib.h>

enum {
    PIXELS_A_SLOT = 20, // a larger store costs much memory and gains little time
    FEWEST_DEFAULT_SLOTS = 1 << 14,
    MOST_SLOTS = 1 << 19, // keeps a round far below a driver's watchdog
    CROWDED_STACK = 4,    // times the slots
    CROWDED_SHARE = 4,    // of the slots, that a round then takes
    FIRST_WAYS = 1,
    ROUNDS_A_DOUBLING = 4,
    MOST_DOUBLINGS = 12,
    // The sweep's work before the walk joins in. Few scenes need as much.
    LEAD_A_PIXEL = 100,
    LEAD_BESIDES = 2000000,
    WINNERS_SHARE = 8, // times the sweep's work, for a walk that won the last traversal
    // The limits on the sweep and on the walk, which the manual states.
    MOST_ROUNDS = 100000,
    MOST_WORK_A_PIXEL = 2000,
    MOST_WORK_BESIDES = 20000000,
    HURRY = 64,
    // What else counts as work, by its cost.
    RAYS_A_CHILD = 8,
    TESTS_A_CHILD = 3,
    CHILDREN_A_WALK_ROUND = 1000, // however few rays are left
};

static size_t stack_limit(void) {
    return buffer_limit(GL_RGBA32UI) / sizeof(NodeRecord);
}

static bool reserve_stack(Store *store, size_t nodes, Error *err) {
    if (nodes * sizeof(NodeRecord) <= store->buffers[STORE_PREVIOUS_NODES].size &&
        nodes * sizeof(uint32_t) <= store->buffers[STORE_STACK_PENDING].size)
        return true;
    size_t room = MIN(2 * nodes, stack_limit());
    return buffer_grow(&store->buffers[STORE_PREVIOUS_NODES], room * sizeof(NodeRecord), err) &&
           buffer_grow(&store->buffers[STORE_STACK_PENDING], room * sizeof(uint32_t), err);
}

bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, Error *err) {
    Store *store = &traversal->store;
    uint32_t by_size = visbuffer_pixels(store->visbuffer) / PIXELS_A_SLOT + FEWEST_DEFAULT_SLOTS;
    uint32_t slots = MIN(store->desc->slots ? store->desc->slots : by_size, MOST_SLOTS);
    if (!store_resize(store, slots, 0, err) || !reserve_stack(store, view->root_count, err) ||
        !buffer_reserve(&store->buffers[STORE_PENDING], store->slots * sizeof(uint32_t), err))
        return false;
    store_aim(store, view);
    store_write_roots(store, view, STORE_PREVIOUS_NODES, false);
    buffer_fill(&store->buffers[STORE_STACK_PENDING], 0, view->root_count * sizeof(uint32_t), NONE);
    traversal->waiting = (uint32_t)view->root_count;
    traversal->swept = traversal->walked = (Effort){0};
    traversal->most_work =
        ((int64_t)visbuffer_pixels(store->visbuffer) * MOST_WORK_A_PIXEL + MOST_WORK_BESIDES) /
        (hurried ? HURRY : 1);
    traversal->gave_up = false;
    passes_define(store->scope.passes, "SETTLE", 1);
    visbuffer_reduce(store->visbuffer);
    traversal->walk = walk_of(store, view);
    return true;
}

// Takes the newest nodes off the stack. A crowded stack is so worked depth first, and stops
// growing.
static void start_round(Traversal *traversal, uint32_t taken, uint32_t admitted) {
    Store *store = &traversal->store;
    Buffer *buffers = store->buffers;
    const size_t word = sizeof(uint32_t);
    traversal->waiting -= taken;
    buffer_copy(&buffers[STORE_NODES], 0, &buffers[STORE_PREVIOUS_NODES],
                traversal->waiting * sizeof(NodeRecord), taken * sizeof(NodeRecord));
    buffer_copy(&buffers[STORE_PENDING], 0, &buffers[STORE_STACK_PENDING],
                traversal->waiting * word, taken * word);
    buffer_fill(&buffers[STORE_NODE_MARKS], 0, taken * word, 0);
    buffer_fill(&buffers[STORE_KEYS], 0, store->slots * word, NONE);

    // What is still open after many rounds is sparse, and gains little from waiting its turn.
    store->block.ways = (uint32_t)FIRST_WAYS
                        << MIN(traversal->swept.rounds / ROUNDS_A_DOUBLING, MOST_DOUBLINGS);
    store->block.clock = traversal->swept.rounds++;
    store->block.node_capacity = taken + admitted;
    store_send_block(store);
    store_start_lists(store, taken);
    store_set_count(store, COUNT_STACK, traversal->waiting);
    store_size_dispatches(store, LIST_BIT(LIST_NODES));
}

// Puts the nodes that won a slot on the stack, with all their children pending.
static void push_new(Traversal *traversal, uint32_t taken) {
    Store *store = &traversal->store;
    uint32_t added = MIN(store->counts[LIST_NODES], store->block.node_capacity) - taken;
    traversal->waiting = store->counts[COUNT_STACK];
    buffer_copy(&store->buffers[STORE_PREVIOUS_NODES], traversal->waiting * sizeof(NodeRecord),
                &store->buffers[STORE_NODES], taken * sizeof(NodeRecord),
                added * sizeof(NodeRecord));
    buffer_fill(&store->buffers[STORE_STACK_PENDING], traversal->waiting * sizeof(uint32_t),
                added * sizeof(uint32_t), NONE);
    traversal->waiting += added;
}

static uint32_t slots_to_fill(const Traversal *traversal) {
    uint32_t slots = traversal->store.slots;
    return traversal->waiting > CROWDED_STACK * slots ? slots / CROWDED_SHARE : slots;
}

static bool sweep_round(Traversal *traversal, TreeStats *stats, Error *err) {
    Store *store = &traversal->store;
    uint32_t admitted = slots_to_fill(traversal), taken = MIN(traversal->waiting, admitted);
    if (!reserve_stack(store, (size_t)traversal->waiting + admitted, err))
        return false;

    start_round(traversal, taken, admitted);
    store_draw_points(store, false);
    store_size_dispatches(store, LIST_BIT(LIST_PARENTS));
    store_make_children(store, LIST_PARENTS, 0);
    store_admit_children(store, false);
    store_resolve(store);
    passes_run(&store->scope, "requeue", taken, (uvec4){.x = taken});
    store_read_counts(store);
    push_new(traversal, taken);
    if (traversal->waiting)
        visbuffer_reduce(store->visbuffer);
    else
        traversal->walk_won = false;
    traversal->swept.work +=
        (int64_t)store->counts[COUNT_MADE] + store->counts[COUNT_RAYS] / RAYS_A_CHILD;
    stats->children += store->counts[COUNT_MADE];
    return true;
}

// It leaves the depth pyramid to the sweep: one that is out of date only hides less.
static bool walk_round(Traversal *traversal, TreeStats *stats, Error *err) {
    Walk *walk = &traversal->walk;
    uint32_t tests = 0;
    if (!walk_step(walk, &tests, err))
        return false;
    traversal->walked.rounds++;
    traversal->walked.work += tests / TESTS_A_CHILD + CHILDREN_A_WALK_ROUND;
    stats->children += tests;
    if (walk->done) {
        traversal->waiting = 0;
        traversal->walk_won = true;
    }
    return true;
}

static bool is_within_limits(const Traversal *traversal, Effort effort) {
    return effort.rounds < MOST_ROUNDS && effort.work <= traversal->most_work;
}

static bool is_walks_turn(const Traversal *traversal) {
    int64_t swept = traversal->swept.work, walked = traversal->walked.work;
    int64_t pixels = visbuffer_pixels(traversal->store.visbuffer);
    int64_t lead = pixels * LEAD_A_PIXEL + LEAD_BESIDES;
    // A trial can change the picture, so whether there is one must not depend on earlier frames.
    if (traversal->walk.kind == WALK_TRIAL)
        return swept > lead / 2;
    return traversal->walk_won ? walked < WINNERS_SHARE * swept : walked < swept - lead;
}

bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err) {
    bool can_sweep = traversal->walk.kind != WALK_ROUGH &&
                     !(traversal->store.desc->faults & FAULT_NO_SWEEP) &&
                     is_within_limits(traversal, traversal->swept) &&
                     traversal->waiting + slots_to_fill(traversal) <= stack_limit();
    bool can_walk = is_within_limits(traversal, traversal->walked) && !traversal->walk.too_deep;
    if (!can_sweep && !can_walk) {
        traversal->gave_up = true;
        traversal->waiting = 0;
        return true;
    }
    bool walks = !can_sweep || (can_walk && is_walks_turn(traversal));
    if (!(walks ? walk_round : sweep_round)(traversal, stats, err))
        return false;
    stats->slots = traversal->store.slots;
    stats->nodes = MAX(stats->nodes, traversal->waiting);
    stats->rounds++;
    stats->pending = traversal->waiting;
    return passes_check(traversal->store.scope.passes, err);
}
