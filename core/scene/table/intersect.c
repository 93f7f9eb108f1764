#include "core/scene/table/intersect.h"

#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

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

static double frustum_radius(double taper, double y) {
    return shape_tube_width(taper, (y + 1) / 2);
}

// In the endless cone of which a frustum is a slice. It too works from the line's closest point.
static RaySpan ray_span_in_cone(double taper, Vec3 start, Vec3 step) {
    double middle = -vec_dot(start, step) / vec_dot(step, step);
    Vec3 at = vec_add(start, vec_scale(step, middle));
    double radius = frustum_radius(taper, at.y), widening = -taper / 2 * step.y;
    // The line is in the cone, or in its mirror image beyond the tip, where a t^2 + 2 b t + c <= 0.
    double a = step.x * step.x + step.z * step.z - widening * widening;
    double b = at.x * step.x + at.z * step.z - radius * widening;
    double c = at.x * at.x + at.z * at.z - radius * radius;
    // This form of b^2 - a c does not cancel near the tip.
    double u = radius * step.x - widening * at.x, v = radius * step.z - widening * at.z;
    double moment = at.x * step.z - at.z * step.x, square = u * u + v * v - moment * moment;
    if (square < 0 && a >= 0)
        return NOWHERE;
    double q = -(b + copysign(sqrt(greater(square, 0)), b));
    double far = middle + (q == 0 ? 0 : q / a), near = middle + (q == 0 ? 0 : c / q);
    RaySpan span = q < 0 ? (RaySpan){far, near} : (RaySpan){near, far};
    if (a >= 0)
        return span;
    // A line that is steeper than the wall crosses it once.
    return widening > 0 ? (RaySpan){span.enter, INFINITY} : (RaySpan){-INFINITY, span.leave};
}

RaySpan intersect_span(RowKind kind, double taper, Vec3 start, Vec3 step) {
    if (kind == ROW_SPHERE)
        return ray_span_in_ball(start, step);
    if (kind == ROW_BOX)
        return ray_span_in_box(WHOLE_LINE, start, step, (Vec3){1, 1, 1});
    RaySpan tube = kind == ROW_FRUSTUM
                       ? ray_span_in_cone(taper, start, step)
                       : ray_span_in_ball((Vec3){start.x, 0, start.z}, (Vec3){step.x, 0, step.z});
    return ray_span_in_slab(tube, start.y, step.y, 1);
}

double intersect_solid(RowKind kind, double taper, Vec3 start, Vec3 step) {
    RaySpan inside = intersect_span(kind, taper, start, step);
    return inside.enter > 0 && inside.enter <= inside.leave ? inside.enter : INFINITY;
}

double intersect_triangle(Vec3 start, Vec3 step, double side) {
    double t = -start.z / step.z;
    double u = start.x + t * step.x, v = start.y + t * step.y;
    return t > 0 && u >= 0 && v >= 0 && u + v <= side ? t : INFINITY;
}

Vec3 intersect_normal(RowKind kind, double taper, Vec3 point) {
    double x = fabs(point.x), y = fabs(point.y), z = fabs(point.z);
    switch (kind) {
    case ROW_SPHERE:
        return point;
    case ROW_CYLINDER:
        return y > hypot(x, z) ? (Vec3){0, 1, 0} : (Vec3){point.x, 0, point.z};
    case ROW_FRUSTUM: {
        double across = hypot(x, z);
        bool on_end = across == 0 || y - 1 > across - frustum_radius(taper, point.y);
        return on_end ? (Vec3){0, 1, 0} : (Vec3){point.x, across * taper / 2, point.z};
    }
    case ROW_BOX:
        return x > y && x > z ? (Vec3){1, 0, 0} : y > z ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    default:
        return (Vec3){0, 0, 1};
    }
}
