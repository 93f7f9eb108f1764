#include "core/view/zoom/roots.h"

#include <stdlib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/view/zoom/node_tree.h"

// Two shots are related if neither's units, nor the way between their eyes, dwarfs the other's.
static const double MOST_MOTION = 1e4;

RootFinder *root_finder_create(const AnimatedTable *animated, Error *err) {
    if (!scene_check_drawable(animated->scene, err))
        return NULL;
    RootFinder *finder = calloc(1, sizeof *finder);
    if (!finder) {
        error_out_of_memory(err);
        return NULL;
    }
    finder->scene = finder->chains.scene = animated->scene;
    finder->table = &animated->table;
    precise_init(&finder->from_world, MPFR_PREC_MIN);
    return finder;
}

Chains *root_finder_chains(RootFinder *finder) {
    return &finder->chains;
}

static Affine turned_back(const Affine *view) {
    Affine back = {0};
    for (int i = 0; i < 3; i++)
        back.axis[i] = affine_pull_back(view, vec_along(i, 1));
    return back;
}

static void gather_roots(RootFinder *finder, ViewRoots *view) {
    arrsetlen(finder->roots, 0);
    arrsetlen(finder->opened_ids, 0);
    size_t count = arrlenu(finder->nodes);
    for (size_t i = count > MAX_ROOTS ? count - MAX_ROOTS : 0; i < count; i++) {
        if (finder->kin[i].opened)
            arrput(finder->opened_ids, finder->nodes[i].id);
        else
            arrput(finder->roots, finder->nodes[i]);
    }
    view->roots = finder->roots;
    view->root_count = arrlenu(finder->roots);
    view->opened_ids = finder->opened_ids;
    view->opened_count = arrlenu(finder->opened_ids);
}

static bool relate_shots(RootFinder *finder, const Pose *pose, const Affine *now, ViewRoots *view,
                         Error *err) {
    const Camera *last = &finder->last.camera;
    const Camera *camera = &pose->camera;
    bool same_frame = address_equal(&last->at, &camera->at) &&
                      (!finder->anchor.moves || pose->time == finder->last.time);
    view->motion = AFFINE_IDENTITY;
    if (same_frame && memcmp(last, camera, offsetof(Camera, at)) == 0)
        return true;
    Affine before;
    Chain from;
    Chain to;
    if (!camera_view(last, &before, err) || !chains_find(&finder->chains, &last->at, &from, err) ||
        !chains_find(&finder->chains, &camera->at, &to, err))
        return false;
    Precise map;
    chains_relate(&finder->chains, &from, finder->last.time, &to, pose->time, &map);
    Affine across = precise_round(&map);
    across.origin = vec_sub(precise_point(&map, last->eye), camera->eye);
    precise_finish(&map);
    Affine back = turned_back(&before);
    Affine turn = {.axis = {now->axis[0], now->axis[1], now->axis[2]}};
    across = affine_compose(&across, &back);
    view->motion = affine_compose(&turn, &across);
    double scale = affine_largest_axis_entry(&view->motion);
    double focus = vec_length(vec_sub(camera->target, camera->eye));
    view->cut = !(scale < MOST_MOTION && scale > 1 / MOST_MOTION &&
                  vec_length(view->motion.origin) < MOST_MOTION * focus);
    return true;
}

bool roots_find(RootFinder *finder, const Pose *pose, ViewRoots *view, Error *err) {
    Affine now;
    if (!camera_view(&pose->camera, &now, err) ||
        !stage_open(finder, &pose->camera, pose->time, err))
        return false;
    Affine back = turned_back(&now);
    *view = (ViewRoots){.motion = AFFINE_IDENTITY,
                        .cut = !finder->has_last,
                        .to_world = affine_compose(&finder->to_world.frame, &back),
                        .world_exponent = finder->to_world.exponent};
    gather_roots(finder, view);
    Address at;
    if ((finder->has_last && !relate_shots(finder, pose, &now, view, err)) ||
        !address_copy(&at, &pose->camera.at, err))
        return false;
    address_finish(&finder->last.camera.at);
    finder->last = *pose;
    finder->last.camera.at = at;
    finder->has_last = true;
    return true;
}
