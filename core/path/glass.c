#include "core/path/glass.h"

static const double PROBE_CLEARANCES = 2;

static bool is_glass(const Moment *moment, const Surface *surface) {
    return moment->finishes[surface->material].material.kind == MATERIAL_GLASS;
}

static Vec3 beside(const Surface *surface, double clearances) {
    return vec_add(surface->place, vec_scale(surface->normal, clearances * surface->clearance));
}

bool glass_aim_probe(const Moment *moment, const Path *path, PathRay *probe, Surface *beyond) {
    const Surface *wall = &path->surface;
    if (wall->thin || !is_glass(moment, wall))
        return false;
    *probe = ray_probe_at(beside(wall, -PROBE_CLEARANCES), wall->exponent, path->ray.point_pixels,
                          beyond);
    return true;
}

bool glass_pass_wall(const Moment *moment, Path *path, const PathRay *probe) {
    Surface *wall = &path->surface;
    if (!wall->inside) {
        wall->thin = !probe->found;
        return false;
    }
    if (!probe->found)
        return false;
    const Surface *beyond = probe->surface;
    bool more_glass = is_glass(moment, beyond);
    path->ray.origin = beside(wall, more_glass ? -PROBE_CLEARANCES : PROBE_CLEARANCES);
    path->ray.exponent = wall->exponent;
    path->ray.left = more_glass ? 0 : wall->id;
    if (more_glass && vec_largest(vec_sub(beyond->color, wall->color)) > 0)
        path->weight = vec_times(path->weight, beyond->color);
    return true;
}
