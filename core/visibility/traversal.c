#include "core/visibility/traversal.h"

#include <glib.h>

#include "core/visibility/rounds.h"

enum {
    PIXELS_A_SLOT = 8,
    FEWEST_DEFAULT_SLOTS = 1 << 14,
    MOST_SLOTS = 1 << 19,      // keeps a round far below a driver's watchdog
    NODES_A_SLOT = 32,         // past which the nodes that are done with are dropped
    MOST_KEPT_NODES = 1 << 21, // likewise; the budget of memory
    OPENING_SLOTS = 4,         // times the slots, for the nodes that the first round adds
    CHILDREN_A_NODE = 8,       // in the budget of growth
    CROWDED_STACK = 4,         // times the slots
    CROWDED_SHARE = 4,         // of the slots, that a round then takes
    ROUNDS_A_DOUBLING = 4,
    MOST_DOUBLINGS = 12,
    REUSED_DOUBLINGS = 4, // little is left then that hides much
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

// The stack is the list of parents of the last round. A sweep takes from it for the round before.
enum { ROUND_SWEPT = ROUND_LAST - 1 };

static uint32_t most_nodes(void) {
    return store_most_nodes() - WALK_MOST_WALKERS;
}

static uint32_t most_kept_nodes(const Store *store) {
    return MIN(MIN(NODES_A_SLOT * store->slots, MOST_KEPT_NODES), most_nodes());
}

// The walk's solids go after the nodes.
static bool reserve(Traversal *traversal, uint32_t nodes, Error *err) {
    Store *store = &traversal->store;
    uint32_t ample = MAX(MIN(2 * nodes, most_kept_nodes(store)), MIN(nodes / 4 * 5, most_nodes()));
    return nodes + WALK_MOST_WALKERS <= store->room ||
           store_reserve(store, MAX(ample, nodes) + WALK_MOST_WALKERS, traversal->waiting, err);
}

static bool size_slots(Store *store, Error *err) {
    uint32_t by_size = visbuffer_pixels(store->visbuffer) / PIXELS_A_SLOT + FEWEST_DEFAULT_SLOTS;
    store->slots = MIN(store->wanted_slots ? store->wanted_slots : by_size, MOST_SLOTS);
    store->block.id_places = 2; // no node is looked for by its id, since two may have the same
    const uint32_t empty[] = {NONE, NONE, NONE, NONE};
    return buffer_upload(&store->buffers[STORE_ID_SET], empty, sizeof empty, err);
}

static void set_growth(Store *store, uint32_t nodes) {
    TreeBlock *block = &store->block;
    block->growth = block->growth_after_cut = block->growth_without_rays = nodes * CHILDREN_A_NODE;
    block->new_nodes = nodes;
}

static bool start_round(Store *store, uint32_t places, Error *err) {
    Fills fills = {0};
    if (!store_clear_places(store, places, &fills, err))
        return false;
    store->block.places_with_rays = places;
    store_send_block(store);
    passes_fill(store->scope.passes, &fills);
    return true;
}

bool traversal_begin(Traversal *traversal, const ViewRoots *view, bool hurried, bool same_view,
                     Error *err) {
    Store *store = &traversal->store;
    if (store_most_nodes() < MAX_ROOTS + WALK_MOST_WALKERS + 2 * TREE_MIN_SLOTS)
        return error_machine(err, "the driver's buffers are too small for a tree");
    traversal->reuses = same_view && traversal->has_tree && traversal->done &&
                        traversal->nodes <= most_kept_nodes(store);
    traversal->nodes = traversal->reuses ? traversal->nodes : (uint32_t)view->root_count;
    traversal->waiting = 0;
    traversal->swept = traversal->walked = (Effort){0};
    traversal->most_work =
        ((int64_t)visbuffer_pixels(store->visbuffer) * MOST_WORK_A_PIXEL + MOST_WORK_BESIDES) /
        (hurried ? HURRY : 1);
    traversal->has_tree = true;
    traversal->opened = traversal->done = traversal->gave_up = traversal->spoilt = false;
    traversal->walk = walk_of(store);
    store->block.rim_exponent = INT32_MIN;
    store->block.cell_margin = 1;
    return size_slots(store, err) && store_aim(store, view, NULL, err);
}

static void add_work(Traversal *traversal, TreeStats *stats) {
    Tally tally;
    lists_read(traversal->store.visbuffer->lists, &tally);
    traversal->nodes = MIN(tally.lists[LIST_NODES].size, traversal->store.block.node_capacity);
    traversal->waiting += tally.lists[LIST_PARENTS(ROUND_LAST)].size;
    traversal->swept.rounds++;
    traversal->swept.work +=
        (int64_t)tally.counts[COUNT_MADE] + tally.counts[COUNT_RAYS] / RAYS_A_CHILD;
    traversal->spoilt |=
        !visbuffer_has_room_for_ties(traversal->store.visbuffer, tally.lists[LIST_TIES].size);
    stats->children += tally.counts[COUNT_MADE];
}

// With the nodes of the last traversal, this is a live frame's drawing, and leaves little to sweep.
static bool open_round(Traversal *traversal, TreeStats *stats, Error *err) {
    Store *store = &traversal->store;
    uint32_t room = MIN(OPENING_SLOTS * store->slots, most_nodes() - traversal->nodes);
    store->block.node_capacity = traversal->nodes + room;
    set_growth(store, traversal->reuses ? room / 4 * 3 : store->slots / 8);
    store->block.ways = 1;
    store->block.clock = 0;
    if (!reserve(traversal, store->block.node_capacity, err) ||
        !start_round(store, store->slots / 4, err))
        return false;
    store_start_lists(store, traversal->nodes);
    if (!traversal->reuses)
        store_plant_roots(store);
    if (store->faults & FAULT_NO_SWEEP) {
        visbuffer_reduce(store->visbuffer);
        traversal->waiting = 1;
    } else {
        store_run(store, PASS_RENEW, LIST_NODES, (uvec4){.x = traversal->reuses});
        rounds_draw(store);
    }
    add_work(traversal, stats);
    traversal->opened = true;
    return true;
}

// Keeps only the nodes on the stack.
static bool compact(Traversal *traversal, Error *err) {
    Store *store = &traversal->store;
    Buffer *buffers = store->buffers;
    if (!buffer_reserve(&buffers[STORE_PREVIOUS_NODES], buffers[STORE_NODES].size, err) ||
        !buffer_reserve(&buffers[STORE_SPARE_MARKS], buffers[STORE_MARKS].size, err))
        return false;
    rounds_release(store);
    uint32_t stack = LIST_PARENTS(ROUND_LAST);
    lists_set(store->visbuffer->lists, stack,
              list_of(store_place(store, stack), traversal->waiting));
    store_run(store, PASS_COMPACT, stack, (uvec4){.x = stack});
    buffer_swap(&buffers[STORE_NODES], &buffers[STORE_PREVIOUS_NODES]);
    buffer_swap(&buffers[STORE_MARKS], &buffers[STORE_SPARE_MARKS]);
    traversal->nodes = traversal->waiting;
    traversal->has_tree = false;
    return true;
}

static uint32_t slots_to_fill(const Traversal *traversal) {
    uint32_t slots = traversal->store.slots;
    return traversal->waiting > CROWDED_STACK * slots ? slots / CROWDED_SHARE : slots;
}

// Takes the newest nodes off the stack. A crowded stack is so worked depth first, and stops
// growing.
static bool start_sweep(Traversal *traversal, uint32_t admitted, Error *err) {
    Store *store = &traversal->store;
    Lists *lists = store->visbuffer->lists;
    uint32_t taken = MIN(traversal->waiting, admitted);
    traversal->waiting -= taken;
    uint32_t top = store_place(store, LIST_PARENTS(ROUND_LAST)) + traversal->waiting;
    const List rounds[] = {
        list_of(top, taken), list_of(store_place(store, LIST_SPROUTS(ROUND_SWEPT)), 0),
        list_of(store_place(store, LIST_LEAVES(ROUND_LAST)), 0), list_of(top, 0)};
    lists_write(lists, LIST_PARENTS(ROUND_SWEPT), G_N_ELEMENTS(rounds), rounds);
    lists_set(lists, LIST_NODES, list_of(0, traversal->nodes));
    lists_zero_counts(lists, 0, COUNT_DEMANDS);

    // What is still open after many rounds is sparse, and gains little from waiting its turn.
    uint32_t doublings = (traversal->swept.rounds - 1) / ROUNDS_A_DOUBLING +
                         (traversal->reuses ? REUSED_DOUBLINGS : 0);
    store->block.ways = 1U << MIN(doublings, MOST_DOUBLINGS);
    store->block.clock = traversal->swept.rounds;
    store->block.node_capacity = traversal->nodes + admitted;
    set_growth(store, admitted / (traversal->reuses ? 2 : 8));
    return start_round(store, store->slots / 2, err);
}

static bool sweep_round(Traversal *traversal, TreeStats *stats, Error *err) {
    Store *store = &traversal->store;
    uint32_t admitted = slots_to_fill(traversal), needed = traversal->nodes + admitted;
    bool worth_it = 2 * traversal->waiting < traversal->nodes || needed > most_nodes();
    if ((needed > most_kept_nodes(store) && worth_it && !compact(traversal, err)) ||
        !reserve(traversal, MAX(traversal->nodes, traversal->waiting) + admitted, err))
        return false;
    visbuffer_reduce(store->visbuffer);
    if (!start_sweep(traversal, admitted, err))
        return false;
    rounds_grow(store, ROUND_SWEPT);
    add_work(traversal, stats);
    traversal->walk_won &= traversal->waiting > 0;
    return true;
}

static bool walk_round(Traversal *traversal, TreeStats *stats, Error *err) {
    Walk *walk = &traversal->walk;
    uint32_t tests = 0;
    if (!walk_step(walk, traversal->nodes, &tests, err))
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

static bool take_turn(Traversal *traversal, TreeStats *stats, Error *err) {
    bool can_sweep = traversal->walk.kind != WALK_ROUGH &&
                     !(traversal->store.faults & FAULT_NO_SWEEP) &&
                     is_within_limits(traversal, traversal->swept) &&
                     traversal->waiting + slots_to_fill(traversal) <= most_nodes();
    bool can_walk = is_within_limits(traversal, traversal->walked) && !traversal->walk.too_deep;
    if (!can_sweep && !can_walk) {
        traversal->gave_up = true;
        return true;
    }
    bool walks = !can_sweep || (can_walk && is_walks_turn(traversal));
    return (walks ? walk_round : sweep_round)(traversal, stats, err);
}

// With more room for ties. The depths stay, so each sample that is nearest now comes as a tie.
static bool start_again(Traversal *traversal, Error *err) {
    rounds_release(&traversal->store);
    traversal->nodes = traversal->store.block.root_count;
    traversal->waiting = 0;
    traversal->has_tree = true;
    traversal->reuses = traversal->opened = traversal->spoilt = false;
    return visbuffer_widen_ties(traversal->store.visbuffer, err);
}

bool traversal_step(Traversal *traversal, TreeStats *stats, Error *err) {
    if (!(traversal->opened ? take_turn : open_round)(traversal, stats, err))
        return false;
    if (traversal->spoilt)
        return start_again(traversal, err);
    traversal->done = !traversal->waiting || traversal->gave_up;
    if (traversal->done) {
        rounds_release(&traversal->store);
        // A sweep that was overtaken has left nodes that nobody needs.
        traversal->has_tree &= !traversal->walk_won && !traversal->gave_up;
    }
    stats->slots = traversal->store.slots;
    stats->nodes = MAX(stats->nodes, traversal->nodes);
    stats->rounds++;
    stats->pending = traversal->gave_up ? 0 : traversal->waiting;
    return passes_check(traversal->store.scope.passes, err);
}
