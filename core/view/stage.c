#include "core/view/stage.h"

#include <stdlib.h>

#include "core/base/containers.h"
#include "core/scene/box.h"
#include "core/view/stage_parts.h"

// Two shots are related if neither's units, nor the way between their eyes, dwarfs the other's.
static const double MOST_MOTION = 1e4;

Stage *stage_create(Scene *scene, Error *err) {
    if (!scene_check_drawable(scene, err))
        return NULL;
    Stage *stage = calloc(1, sizeof *stage);
    if (!stage) {
        error_out_of_memory(err);
        return NULL;
    }
    stage->scene = stage->chains.scene = scene;
    stage->table = scene_table(scene);
    precise_init(&stage->from_world, MPFR_PREC_MIN);
    return stage;
}

bool stage_view_of(const Camera *camera, Affine *view, Error *err) {
    Vec3 forward = vec_direction(vec_sub(camera->target, camera->eye));
    if (!isfinite(vec_length(forward)))
        return error_input(err, "the camera has no direction: its eye and target are the same");
    if (camera_looks_along(camera, camera->up))
        return error_input(err, "the camera's up is zero or parallel to the line from its eye to "
                                "its target; give another up");
    Vec3 right = vec_unit(vec_cross(forward, vec_direction(camera->up)));
    Affine rows = {.axis = {right, vec_cross(right, forward), forward}};
    for (int i = 0; i < 3; i++)
        view->axis[i] = affine_pull_back(&rows, vec_along(i, 1));
    view->origin = vec_scale(affine_vector(view, camera->eye), -1);
    return true;
}

static Affine turned_back(const Affine *view) {
    Affine back = {0};
    for (int i = 0; i < 3; i++)
        back.axis[i] = affine_pull_back(view, vec_along(i, 1));
    return back;
}

static void gather_roots(Stage *stage, StageView *view) {
    arrsetlen(stage->roots, 0);
    arrsetlen(stage->opened_ids, 0);
    size_t count = arrlenu(stage->nodes);
    for (size_t i = count > STAGE_MAX_ROOTS ? count - STAGE_MAX_ROOTS : 0; i < count; i++) {
        if (stage->kin[i].opened)
            arrput(stage->opened_ids, stage->nodes[i].id);
        else
            arrput(stage->roots, stage->nodes[i]);
    }
    view->roots = stage->roots;
    view->root_count = arrlenu(stage->roots);
    view->opened_ids = stage->opened_ids;
    view->opened_count = arrlenu(stage->opened_ids);
}

static bool relate_shots(Stage *stage, const Shot *shot, const Affine *now, StageView *view,
                         Error *err) {
    const Camera *last = &stage->last.camera;
    const Camera *camera = &shot->camera;
    bool same_frame = address_equal(&last->at, &camera->at) &&
                      (!stage->anchor.moves || shot->time == stage->last.time);
    view->motion = AFFINE_IDENTITY;
    if (same_frame && memcmp(last, camera, offsetof(Camera, at)) == 0)
        return true;
    Affine before;
    Chain from;
    Chain to;
    if (!stage_view_of(last, &before, err) || !chains_find(&stage->chains, &last->at, &from, err) ||
        !chains_find(&stage->chains, &camera->at, &to, err))
        return false;
    Precise map;
    chains_relate(&stage->chains, &from, stage->last.time, &to, shot->time, &map);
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

bool stage_place(Stage *stage, const Shot *shot, StageView *view, Error *err) {
    Affine now;
    if (!stage_view_of(&shot->camera, &now, err) ||
        !stage_open(stage, &shot->camera, shot->time, err))
        return false;
    Affine back = turned_back(&now);
    *view = (StageView){.motion = AFFINE_IDENTITY,
                        .cut = !stage->has_last,
                        .to_world = affine_compose(&stage->to_world.frame, &back),
                        .world_exponent = stage->to_world.exponent};
    gather_roots(stage, view);
    Address at;
    if ((stage->has_last && !relate_shots(stage, shot, &now, view, err)) ||
        !address_copy(&at, &shot->camera.at, err))
        return false;
    address_finish(&stage->last.camera.at);
    stage->last = *shot;
    stage->last.camera.at = at;
    stage->has_last = true;
    return true;
}
