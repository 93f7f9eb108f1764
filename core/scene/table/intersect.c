#include "core/scene/table/intersect.h"

#include "core/base/math/box.h"

static const RaySpan WHOLE_LINE = {-INFINITY, INFINITY};
static const RaySpan NOWHERE = {INFINITY, -INFINITY};

// Works from the line's closest point, since the usual quadratic cancels for a distant ball.
static RaySpan ray_span_in_ball(Vec3 start, Vec3 step) {
    double speed = vec_dot(step, step);
    if (speed == 0)
        return vec_dot(start, start) <= 1 ? WHOLE_LINE : NOWHERE;
    double middle = -vec_dot(start, step) / speed;
    Vec3 closest = vec_add(start, vec_scale(step, middle));
    double chord = (1 - vec_dot(closest, closest)) / speed;
    return chord >= 0 ? (RaySpan){middle - sqrt(chord), middle + sqrt(chord)} : NOWHERE;
}

static RaySpan ray_span_in_solid(RowKind kind, Vec3 start, Vec3 step) {
    if (kind == ROW_SPHERE)
        return ray_span_in_ball(start, step);
    if (kind == ROW_BOX)
        return ray_span_in_box(WHOLE_LINE, start, step, (Vec3){1, 1, 1});
    RaySpan tube = ray_span_in_ball((Vec3){start.x, 0, start.z}, (Vec3){step.x, 0, step.z});
    return ray_span_in_slab(tube, start.y, step.y, 1);
}

double intersect_solid(RowKind kind, Vec3 start, Vec3 step) {
    RaySpan inside = ray_span_in_solid(kind, start, step);
    return inside.enter > 0 && inside.enter <= inside.leave ? inside.enter : INFINITY;
}

double intersect_triangle(Vec3 start, Vec3 step, double side) {
    double t = -start.z / step.z;
    double u = start.x + t * step.x, v = start.y + t * step.y;
    return t > 0 && u >= 0 && v >= 0 && u + v <= side ? t : INFINITY;
}

Vec3 intersect_normal(RowKind kind, Vec3 point) {
    double x = fabs(point.x), y = fabs(point.y), z = fabs(point.z);
    switch (kind) {
    case ROW_SPHERE:
        return point;
    case ROW_CYLINDER:
        return y > hypot(x, z) ? (Vec3){0, 1, 0} : (Vec3){point.x, 0, point.z};
    case ROW_BOX:
        return x > y && x > z ? (Vec3){1, 0, 0} : y > z ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    default:
        return (Vec3){0, 0, 1};
    }
}
