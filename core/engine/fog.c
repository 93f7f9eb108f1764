#include "core/engine/fog.h"

#include <limits.h>

#include "core/base/math/box.h"
#include "core/engine/clearance.h"
#include "core/engine/lights.h"
#include "core/engine/probe.h"
#include "core/scene/table/shape.h"

enum { RAYS_A_FRAME = 16 };
_Static_assert(FOG_RAYS % RAYS_A_FRAME == 0, "a frame's rays are consecutive");

static const double COARSENESS = 0.2;
static const double STEEPEST = 0.5; // the sine of a ray's angle from the horizon
static const double SHARE = 0.4;    // of how far the surroundings are

// A hit's weight goes by the octaves from the least unit to it. A near roof or wall counts no more
// than the sky. Nor does what is very far: deep in a zoom, that is all the levels above.
static const double WHOLE_FROM = 4, WHOLE_TO = 7, FARTHEST = 11;
// With no more than this, the mean stays near the least unit, so that a lone thing does not decide.
static const double FEW_HITS = 16;

// A rule's root is about as far as its unit is large, so one this many octaves up is out of reach.
enum { ROOT_OCTAVES = 32 };

WorldFog fog_of_world(const Light *light, const ViewRoots *view) {
    WorldFog fog = {0};
    if (!(light->fog.distance > 0))
        return fog;
    double mantissa = frexp(light->fog.distance, &fog.exponent);
    fog.exponent -= view->world_exponent;
    for (int i = 0; i < 3; i++)
        fog.axes.axis[i] = vec_scale(view->to_world.axis[i], 1 / mantissa);
    return fog;
}

bool fog_shows(const Shot *shot) {
    return shot->shade == SHADE_LIT && lights_daylight(shot, (KeyLight){0}).fog > 0;
}

// An stb_ds array. It spares a deep zoom the cost of its thousands of roots.
static Root *roots_in_reach(const Table *table, const ViewRoots *view, double focus) {
    int least = INT_MAX;
    for (size_t i = 0; i < view->root_count; i++)
        least = MIN(least, view->roots[i].exponent);
    least = MAX(least, ilogb(focus));
    Root *roots = NULL;
    for (const Root *root = view->roots; root < view->roots + view->root_count; root++)
        if (root->exponent - least < ROOT_OCTAVES || row_is_shape(&table->rows[root->row]))
            arrput(roots, *root);
    return roots;
}

// In the world. Any run of them is spread over all heights.
static Vec3 direction_of(int ray) {
    int rank = ray % RAYS_A_FRAME * (FOG_RAYS / RAYS_A_FRAME) + ray / RAYS_A_FRAME;
    double height = STEEPEST * ((2 * rank + 1.0) / FOG_RAYS - 1), level = sqrt(1 - height * height);
    double angle = rank * M_PI * (3 - sqrt(5));
    return (Vec3){level * cos(angle), height, level * sin(angle)};
}

static void renew_rays(FogTracker *tracker, const Table *table, const ViewRoots *view, int count) {
    Affine to_view = AFFINE_IDENTITY;
    affine_invert(&view->to_world, &to_view);
    ProbeRay rays[FOG_RAYS];
    for (int i = 0; i < count; i++)
        rays[i] = (ProbeRay){
            .direction = vec_direction(affine_vector(&to_view, direction_of(tracker->next + i))),
            .end = tracker->least * exp2(FARTHEST)};
    probe_visible(table, view, tracker->time, COARSENESS, rays, count,
                  &tracker->distances[tracker->next]);
    tracker->next = (tracker->next + count) % FOG_RAYS;
    tracker->stale -= count;
}

// Old rays grow and shrink with the least unit, as they would in a zoom, but only as far as the
// eye's own move explains that. The target alone may have moved.
static void carry_rays(FogTracker *tracker, const Affine *move, double least) {
    double scale = cbrt(fabs(affine_determinant(move))), before = scale * tracker->least;
    double most = 1 + vec_length(move->origin) / lesser(before, least);
    scale *= lesser(greater(least / before, 1 / most), most);
    for (int i = 0; i < FOG_RAYS; i++)
        tracker->distances[i] *= scale;
}

// A weighted geometric mean.
static double surroundings(const FogTracker *tracker) {
    double sum = 0, weights = 0;
    for (int i = 0; i < FOG_RAYS; i++) {
        double octaves = log2(tracker->distances[i] / tracker->least);
        if (!(octaves > 0 && octaves < FARTHEST))
            continue;
        double weight =
            lesser(1, lesser(octaves / WHOLE_FROM, (FARTHEST - octaves) / (FARTHEST - WHOLE_TO)));
        sum += weight * weight * octaves;
        weights += weight * weight;
    }
    return tracker->least * exp2(sum / hypot(weights, FEW_HITS));
}

double fog_follow(FogTracker *tracker, const Table *table, const ViewRoots *view,
                  const Pose *pose) {
    double focus = camera_focus(&pose->camera);
    bool afresh = view->cut || tracker->unit == 0;
    bool moved = afresh || !affine_equal(&view->camera_move, &AFFINE_IDENTITY) ||
                 focus != tracker->focus || (table->motions.timed && pose->time != tracker->time);
    if (!moved && tracker->stale == 0)
        return tracker->unit;
    AUTO_ARRAY Root *roots = roots_in_reach(table, view, focus);
    ViewRoots near = *view;
    near.roots = roots;
    near.root_count = arrlenu(roots);
    if (moved) {
        double least = clearance_find(table, &near, pose->time, focus);
        if (afresh)
            tracker->next = 0;
        else
            carry_rays(tracker, &view->camera_move, least);
        tracker->focus = focus;
        tracker->time = pose->time;
        tracker->least = least;
        tracker->stale = FOG_RAYS;
    }
    renew_rays(tracker, table, &near, afresh ? FOG_RAYS : RAYS_A_FRAME);
    tracker->unit = greater(tracker->least, SHARE * surroundings(tracker));
    return tracker->unit;
}

double fog_unit(const Table *table, const ViewRoots *view, const Pose *pose) {
    return fog_follow(&(FogTracker){0}, table, view, pose);
}
