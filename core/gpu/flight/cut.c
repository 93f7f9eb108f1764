#include "core/gpu/flight/cut.h"

#include "core/base/math/box.h"
#include "core/engine/fog.h"
#include "core/engine/lights.h"

// The most that a flight does between two frames.
static const double MOST_STEP = 0.35; // of the distance to the target
static const double MOST_ZOOM = 1.5;
static const double MOST_SECONDS = 0.51;
static const double MOST_STRETCH = 1.02; // of one axis against another, by a change of address

// A step of an encoded colour shows about as much as this many times that share of the light on a
// middling surface: if it is the backdrop's colour, and if it is the key light's.
static const double LIGHT_A_COLOR = 3.6, LIGHT_A_KEY_COLOR = 2.2;
// Below these, a change counts by its size and no longer by its share.
static const double DIM_LIGHT = 0.1, THIN_FOG = 0.02;
// The most that fog hides more for each share by which it thickens, of a colour unlike its own.
static const double MOST_FOGGING = 0.37;

static double color_change(Rgb a, Rgb b) {
    Vec3 step = {a.red - b.red, a.green - b.green, a.blue - b.blue};
    return vec_largest(vec_magnitudes(step));
}

static double share_changed(double a, double b, double small) {
    return fabs(a - b) / (fmax(fabs(a), fabs(b)) + small);
}

static double backdrop_change(const Light *a, const Light *b) {
    return LIGHT_A_COLOR * fmax(fmax(color_change(a->sky.zenith, b->sky.zenith),
                                     color_change(a->sky.horizon, b->sky.horizon)),
                                fmax(color_change(a->sky.ground, b->sky.ground),
                                     color_change(a->background.value, b->background.value)));
}

// Both are judged from the later shot's view.
static double fog_change(const Shot *last, const Shot *shot, const ViewRoots *view) {
    const Shot *shots[] = {last, shot};
    double adapting[2], halvings[2];
    for (int i = 0; i < 2; i++) {
        WorldFog fog = fog_of_world(&shots[i]->light, view);
        adapting[i] = lights_daylight(shots[i], (KeyLight){0}).fog;
        halvings[i] =
            fmin(fog_halvings(&fog, (Vec3){0, 0, 1}, camera_focus(&shot->pose.camera)), 64);
    }
    return LIGHT_A_COLOR * MOST_FOGGING *
           (share_changed(adapting[0], adapting[1], THIN_FOG) +
            share_changed(halvings[0], halvings[1], THIN_FOG));
}

// The key light may move, and depth of field is not drawn.
double light_change(const Shot *last, const Shot *shot, const ViewRoots *view) {
    const Light *a = &last->light, *b = &shot->light;
    if (a->sky.given != b->sky.given || a->lamp.given != b->lamp.given ||
        a->sun_color.given != b->sun_color.given || a->shadows.value != b->shadows.value)
        return INFINITY;
    double strengths = 0;
    for (int i = 0; i < 3; i++)
        strengths = fmax(strengths, share_changed(vec_get(a->phong.value, i),
                                                  vec_get(b->phong.value, i), DIM_LIGHT));
    double on_surfaces = M_LN2 * fabs(a->exposure.value - b->exposure.value) + strengths +
                         LIGHT_A_KEY_COLOR * color_change(a->sun_color.value, b->sun_color.value);
    // Fog shows the backdrop in place of a surface.
    return fmax(on_surfaces, backdrop_change(a, b)) + fog_change(last, shot, view);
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
           jumps(&view->own_move, focus) ||
           (view->earlier && fabs(shot->pose.time - last->pose.time) > MOST_SECONDS);
}
