#include "core/gpu/flight/cut.h"

#include "core/base/math/box.h"

// The most that a flight does between two frames.
static const double MOST_STEP = 0.35; // of the distance to the target
static const double MOST_ZOOM = 1.5;
static const double MOST_SECONDS = 0.51;
static const double MOST_STRETCH = 1.02; // of one axis against another, by a change of address

static bool same_color(Rgb a, Rgb b) {
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

// The key light may move, and depth of field is not drawn.
static bool same_light(const Light *a, const Light *b) {
    return a->sky.given == b->sky.given && same_color(a->sky.zenith, b->sky.zenith) &&
           same_color(a->sky.horizon, b->sky.horizon) && same_color(a->sky.ground, b->sky.ground) &&
           same_color(a->background.value, b->background.value) && a->lamp.given == b->lamp.given &&
           a->shadows.value == b->shadows.value && vec_equal(a->phong.value, b->phong.value) &&
           a->fog.value == b->fog.value && a->exposure.value == b->exposure.value;
}

static bool within_ratio(double a, double b, double ratio) {
    return a <= ratio * b && b <= ratio * a;
}

static bool same_lens(const Lens *a, const Lens *b) {
    return a->kind == b->kind && a->tilt == b->tilt && within_ratio(a->fov, b->fov, MOST_ZOOM);
}

static bool jumps(const Affine *move, double focus) {
    for (int i = 0; i < 3; i++)
        if (vec_get(vec_unit(move->axis[i]), i) < cos(CUT_TURN) ||
            !within_ratio(vec_length(move->axis[i]), vec_length(move->axis[2]), MOST_STRETCH))
            return true;
    return vec_length(move->origin) > MOST_STEP * focus;
}

bool is_cut(const Shot *last, const Shot *shot, const ViewRoots *view) {
    const Camera *was = &last->pose.camera, *camera = &shot->pose.camera;
    double focus =
        fmax(camera_focus(camera), camera_focus(was) * vec_length(view->own_move.axis[2]));
    return view->cut || last->shade != shot->shade || !same_lens(&last->lens, &shot->lens) ||
           !same_light(&last->light, &shot->light) || jumps(&view->own_move, focus) ||
           (view->earlier && fabs(shot->pose.time - last->pose.time) > MOST_SECONDS);
}
