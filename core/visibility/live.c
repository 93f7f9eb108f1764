// One live frame. docs/method.md tells the same steps in prose.
#include "core/visibility/live.h"

#include "core/base/math/box.h"
#include "core/visibility/live_store.h"
#include "core/visibility/rounds.h"

// Rounding grows with the zoom in between, and stays far below a pixel.
enum { MOVES_A_FOLLOW = 16 };
// To complete a picture. The ends of chains and the rim are always pending.
enum { MOST_UPDATES = 12, NODES_A_PENDING = 16 };

// What has changed since the last frame.
typedef struct {
    bool animated, follow;
    bool still; // nothing has
    bool keep;  // the picture, so that it can only improve, however tight the store is
} Change;

void live_reset(LiveTree *live) {
    live->grown = false;
    live->moves = 0;
    live->store.block.clock = 0;
}

static Change change_since_last(LiveTree *live, const ViewRoots *view, const Viewport *viewport) {
    const Store *store = &live->store;
    live->grown &= !view->cut && !(store->faults & FAULT_NO_REPROJECTION);
    bool animated = store->table->table->motions.timed && store->table->time != live->time;
    bool moved = !view->cut && !affine_equal(&view->camera_move, &AFFINE_IDENTITY);
    live->moves += moved;
    bool follow = live->grown && (animated || live->moves >= MOVES_A_FOLLOW);
    live->moves = follow ? 0 : live->moves;
    live->time = store->table->time;
    bool still = live->grown && !moved && !animated &&
                 live->clearing == store->visbuffer->clearings &&
                 viewport_equal(viewport, &store->visbuffer->viewport);
    // A moving picture may have coarse points, which would stay for ever.
    Change change = {animated, follow, still, still && live->still};
    live->still = still;
    return change;
}

// A call that uses its caller's position was worked out from that of the frame before.
static void link_from_new_positions(Store *store) {
    store_run(store, PASS_FOLLOW_PARENTS, LIST_NODES, (uvec4){0});
    buffer_swap(&store->buffers[STORE_NODES], &store->buffers[STORE_PREVIOUS_NODES]);
    store_run(store, PASS_LINK_PARENTS, LIST_NODES,
              (uvec4){.x = store->table->table->call_count, .y = NONE});
    buffer_swap(&store->buffers[STORE_NODES], &store->buffers[STORE_PREVIOUS_NODES]);
}

// The nodes that held a slot come into the new view, and find their parents.
static void reproject(Store *store, Change change) {
    uint32_t calls = store->table->table->call_count;
    store_run(store, PASS_REPROJECT, LIST_LAST_NODES, (uvec4){0});
    if (change.follow) {
        store_run(store, PASS_LINK_PARENTS, LIST_NODES, (uvec4){.x = calls, .y = store->planted});
        if (change.animated && store->table->table->motions.drifts)
            link_from_new_positions(store);
        store_run(store, PASS_FOLLOW_PARENTS, LIST_NODES, (uvec4){.x = change.animated});
        buffer_swap(&store->buffers[STORE_NODES], &store->buffers[STORE_PREVIOUS_NODES]);
        buffer_copy(&store->buffers[STORE_PREVIOUS_NODES], 0, &store->buffers[STORE_EARLIER_ROOTS],
                    0, change.animated ? store->block.root_count * sizeof(NodeRecord) : 0);
    }
    store_run(store, PASS_CLASSIFY, LIST_NODES, (uvec4){.x = change.follow});
}

// Where the rounds were too few, or their budget too small, rays finish the picture.
static void trace_the_rest(const Store *store, uint32_t mark, bool still) {
    store_run(store, PASS_MARK_DOUBTS, LIST_PARENTS(ROUND_LAST),
              (uvec4){.x = ROUND_LAST, .y = mark});
    store_run(store, PASS_LIST_RAYS, LIST_DOUBTS, (uvec4){.x = mark});
    store_run(store, PASS_TRACE_RAYS, LIST_RAYS, (uvec4){.x = !still});
}

double live_work(const TreeStats *stats, double pixels) {
    const double A_NODE = 12, A_RAY = 8, DISPATCHES = 20000;
    return (double)stats->children + A_NODE * stats->nodes + A_RAY * stats->traced + pixels +
           DISPATCHES;
}

bool live_is_nearly_complete(const TreeStats *stats) {
    return stats->traced == 0 && stats->pending * NODES_A_PENDING <= stats->nodes;
}

bool live_draw(LiveTree *live, LiveFrame *frame, Error *err) {
    Store *store = &live->store;
    const Viewport *viewport = &frame->viewport;
    if (!live_store_fit(store, &viewport->lens, &live->asked_slots, &live->grown, err))
        return false;
    Change change = change_since_last(live, frame->view, viewport);
    if ((!change.keep && !visbuffer_begin(store->visbuffer, viewport, err)) ||
        !live_store_begin(store, frame->view, frame->focus, live->grown, change.follow,
                          &frame->fills, err))
        return false;

    passes_fill(store->scope.passes, &frame->fills);
    reproject(store, change);
    rounds_draw(store);
    rounds_resolve(store);
    trace_the_rest(store, ++live->frames, change.still);
    visbuffer_survey(store->visbuffer, frame->survey);
    store_run(store, PASS_SCATTER, LIST_NODES, (uvec4){0});

    live_store_end(store);
    live->clearing = store->visbuffer->clearings;
    live->followed = change.follow;
    live->grown = true;
    return passes_check(store->scope.passes, err);
}

bool live_complete(LiveTree *live, LiveFrame *frame, Error *err) {
    ViewRoots at_rest = *frame->view;
    at_rest.camera_move = AFFINE_IDENTITY;
    at_rest.cut = false;
    LiveFrame again = *frame;
    again.view = &at_rest;
    for (int i = 0; i < MOST_UPDATES; i++) {
        TreeStats stats = {0};
        live_store_read_stats(&live->store, &stats);
        if (live_is_nearly_complete(&stats))
            break;
        again.fills = (Fills){0};
        if (!live_draw(live, &again, err))
            return false;
    }
    return true;
}
