#include "core/gpu/shadows/live_map.h"

#include <glib.h>

#include "core/visibility/live_store.h"

enum {
    SLOTS_A_TEXEL = 4,
    FEWEST_SLOTS = 1 << 14,
    MOST_SLOTS = 200000,
    GROWING_UPDATES = 4, // after which a new tree counts as grown, complete or not
    MOST_UPDATES = 8,    // of a map that nothing changes
};
static const double TEXEL_WORK = 0.5;  // of a pixel's, since it is not shaded
static const double NEW_MAP_WORK = 10; // for each texel, until that is known
static const double MOST_COARSENING = 1.8;
// The side changes only by more than the first of these ratios, and for that alone by the second.
static const double LEAST_RESIZING = 1.2, WORTH_RESIZING = 1.4;

void live_map_init(LiveMap *map, Pipeline *pipeline, VisBuffer *visbuffer) {
    *map = (LiveMap){0};
    root_finder_init(&map->finder, &pipeline->animated);
    store_init(&map->tree.store, visbuffer, &pipeline->table, 0);
}

void live_map_finish(LiveMap *map) {
    scope_finish(&map->tree.store.scope);
    root_finder_finish(&map->finder);
}

void live_map_forget(LiveMap *map) {
    live_reset(&map->tree);
    map->aim = (LightView){0};
    map->grown = map->complete = false;
    map->updates = map->idle = 0;
    map->density = map->guess = 0;
}

static int affordable_side(const LiveMap *map, const MapNeed *need) {
    int wanted = need->view->side, held = map->aim.side;
    double side = map->density > 0 ? sqrt(need->work / map->density) : wanted;
    side = fmin(fmax(side, fmax(wanted / MOST_COARSENING, LEAST_LIVE_SIDE)), wanted);
    bool resizes = side > LEAST_RESIZING * held || side < held / LEAST_RESIZING;
    return resizes ? (int)side : MIN(held, wanted);
}

bool live_map_aim(LiveMap *map, const MapNeed *need) {
    uint32_t *slots = &map->tree.store.wanted_slots;
    *slots = CLAMP(SLOTS_A_TEXEL * (uint32_t)(need->view->side * need->view->side), FEWEST_SLOTS,
                   MOST_SLOTS);
    int side = affordable_side(map, need);
    bool serves = light_view_serves(&map->aim, need->view, need->tolerance);
    if (!serves || need->scene_moved || side > WORTH_RESIZING * map->aim.side) {
        if (!serves) {
            map->aim = *need->view;
            map->aim.spread *= need->widening;
        }
        map->aim.side = side;
        map->updates = map->grown ? 0 : map->updates;
    }
    return !map->grown || map->updates == 0 || (!map->complete && map->updates < MOST_UPDATES);
}

static double texels_of(const LiveMap *map) {
    return (double)map->aim.side * map->aim.side;
}

// Returns the update's work.
static double take_figures(LiveMap *map, const TreeStats *stats) {
    double work = live_work(stats, TEXEL_WORK * texels_of(map)), density = work / texels_of(map);
    map->complete = live_is_nearly_complete(stats);
    // It has not been shown yet, so it needs one more update.
    map->updates = map->complete && !map->grown ? 0 : map->updates;
    map->grown |= map->complete;
    if (map->grown)
        map->density = map->density > 0 ? (map->density + density) / 2 : density;
    return work;
}

static bool draw(LiveMap *map, const Pose *from, const Viewport *like, Error *err) {
    const GpuTable *table = map->tree.store.table;
    Pose pose = light_view_pose(&map->aim, from);
    ViewRoots roots;
    LiveFrame frame = {.view = &roots,
                       .viewport = light_view_viewport(&map->aim, table, like->points.porous),
                       .focus = map->aim.middle};
    frame.viewport.sealed = like->sealed;
    frame.viewport.dither = table->translucent;
    map->grown |= ++map->updates >= GROWING_UPDATES;
    map->idle = 0;
    return roots_find(&map->finder, &pose, &roots, err) && live_draw(&map->tree, &frame, err);
}

bool live_map_update(LiveMap *map, const Pose *pose, const Viewport *like, Error *err) {
    if (!draw(map, pose, like, err))
        return false;
    live_store_stage_stats(&map->tree.store);
    map->guess = texels_of(map) * (map->density > 0 ? map->density : NEW_MAP_WORK);
    return true;
}

bool live_map_complete(LiveMap *map, const Pose *pose, const Viewport *like, Error *err) {
    do {
        TreeStats stats = {0};
        if (!draw(map, pose, like, err))
            return false;
        live_store_read_stats(&map->tree.store, &stats);
        (void)take_figures(map, &stats);
    } while (!map->complete && map->updates < MOST_UPDATES);
    map->updates = MOST_UPDATES;
    return true;
}

double live_map_settle_up(LiveMap *map) {
    double guess = map->guess;
    TreeStats stats = {0};
    if (guess == 0)
        return 0;
    map->guess = 0;
    live_store_collect_stats(&map->tree.store, &stats);
    return take_figures(map, &stats) - guess;
}
