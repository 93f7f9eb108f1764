#include "core/gpu/shadows/light_view.h"

#include "core/visibility/table/records.h"

Affine light_view_axes(const LightView *view) {
    // View space is left-handed.
    Vec3 right = vec_unit(vec_cross(view->up, view->forward));
    return (Affine){{right, vec_cross(view->forward, right), view->forward}, view->eye};
}

LightView light_view_moved(const LightView *view, const Affine *move) {
    LightView moved = *view;
    if (view->side == 0)
        return moved;
    Vec3 forward = affine_vector(move, view->forward);
    double growth = vec_length(forward);
    moved.eye = affine_point(move, view->eye);
    moved.forward = vec_unit(forward);
    moved.up = vec_unit(affine_vector(move, view->up));
    moved.middle *= growth;
    moved.near *= growth;
    return moved;
}

bool light_view_serves(const LightView *held, const LightView *wanted, double tolerance) {
    const double LEAST_TURN = 1e-3;  // radians
    const double MOST_SLACK = 1.5;   // of its width
    const double MOST_SINKING = 0.3; // of the way from its middle to where it begins
    if (held->side == 0)
        return false;
    bool same_eye = vec_length(vec_sub(held->eye, wanted->eye)) < LEAST_TURN * wanted->middle;
    bool same_way = vec_length(vec_sub(held->forward, wanted->forward)) < LEAST_TURN;
    if (same_eye && same_way && held->spread == wanted->spread)
        return true;
    Affine axes = light_view_axes(held);
    Vec3 centre = vec_add(wanted->eye, vec_scale(wanted->forward, wanted->middle));
    Vec3 at = affine_pull_back(&axes, vec_sub(centre, held->eye));
    double half = wanted->spread * wanted->middle, room = held->spread * at.z;
    // One that begins at its eye is drawn from a lamp itself.
    bool same_light =
        wanted->near == 0
            ? same_eye
            : same_way && fabs(at.z - held->middle) < MOST_SINKING * (held->middle - held->near);
    return same_light && fmax(fabs(at.x), fabs(at.y)) + half <= room * tolerance &&
           room < MOST_SLACK * half;
}

Pose light_view_pose(const LightView *view, const Pose *from) {
    Affine axes = camera_axes(&from->camera);
    // The target is as far as the scene's numbers are large, or rounding would turn the view.
    double reach = vec_length(view->eye) + view->middle;
    Pose pose = *from;
    pose.camera.eye = vec_add(from->camera.eye, affine_vector(&axes, view->eye));
    pose.camera.target =
        vec_add(pose.camera.eye, affine_vector(&axes, vec_scale(view->forward, reach)));
    pose.camera.up = affine_vector(&axes, view->up);
    return pose;
}

Viewport light_view_viewport(const LightView *view, const GpuTable *table, bool porous) {
    Viewport viewport = viewport_of_lens(&(Lens){.kind = LENS_PERSPECTIVE,
                                                 .fov = atan(view->spread) * 360 / M_PI,
                                                 .width = view->side,
                                                 .height = view->side});
    viewport.colorless = true;
    viewport.soft_lines = table->has_lines; // or their shadows would be strings of beads
    viewport.near_clip = view->near;
    viewport.points.porous = porous;
    return viewport;
}

bool light_view_keep(const LightView *view, const Scope *scope, Buffer *block,
                     const VisBuffer *drawn, int layer, Error *err) {
    MapCopy copy = {.corner = {drawn->viewport.tile.x, drawn->viewport.tile.y},
                    .first = view->first,
                    .side = view->side,
                    .layer = layer};
    copy.unit = (float)frexp(view->middle, &copy.unit_exponent);
    if (!buffer_upload(block, &copy, sizeof copy, err))
        return false;
    passes_run(scope, &SHADING_PASSES[PASS_MAP_SHADOWS], visbuffer_pixels(drawn), (uvec4){0});
    return true;
}

ShadowMap light_view_record(const LightView *view, int exponent) {
    ShadowMap map = {.focal = 1, .bias = 1, .beyond = {1, 1, 1, 1}};
    Affine axes = light_view_axes(view), inward;
    if (view->side == 0 || !affine_invert(&axes, &inward))
        return map;
    inward = affine_times(&inward, 1 / view->middle);
    Vec3 origin = inward.origin;
    inward = affine_times(&inward, ldexp(1, exponent));
    inward.origin = origin;
    record_matrix(map.matrix, &inward);
    const double *beyond = view->beyond;
    map.beyond = (vec4){(float)beyond[0], (float)beyond[1], (float)beyond[2], (float)beyond[3]};
    map.focal = (float)(view->side / 2.0 / view->spread);
    map.texel = (float)fmin(ldexp(view->middle / map.focal, -exponent), NO_CASTER);
    map.near = (float)(view->near / view->middle);
    map.side = view->side;
    map.first = view->first;
    return map;
}
