// Intersections of rays with the primitives of table.h, in view space.
#pragma once

#include "core/scene/table/table.h"
#include "core/view/lens.h"

typedef struct {
    RowKind kind;
    Affine matrix;  // to view space: of a solid from the cube -1 to 1, else from the row's frame
    Affine inverse; // solids and triangles only
} RayShape;

// A rule's shape is its bounds, as a solid box. False for a frame too thin to invert.
bool shape_init(RayShape *shape, const TableRow *row, const Affine *matrix);

// The distance at which the ray meets the shape, or +infinity.
double shape_distance(const RayShape *shape, const Lens *lens, const Ray *ray);

// The unit normal, facing the eye, where the ray has met the shape.
Vec3 shape_normal(const RayShape *shape, const Ray *ray, double distance);

// Distances along a line between which it is inside something; empty if enter > leave.
typedef struct {
    double enter, leave;
} RaySpan;

// The part of `inside` where |start + t step| <= half. A line in the slab's face counts as inside.
static inline RaySpan ray_span_in_slab(RaySpan inside, double start, double step, double half) {
    double k = 1 / step, reach = copysign(half, k);
    double enter = (-reach - start) * k, leave = (reach - start) * k;
    return (RaySpan){enter > inside.enter ? enter : inside.enter,
                     leave < inside.leave ? leave : inside.leave};
}

static inline RaySpan ray_span_in_box(RaySpan inside, Vec3 start, Vec3 step, Vec3 half) {
    inside = ray_span_in_slab(inside, start.x, step.x, half.x);
    inside = ray_span_in_slab(inside, start.y, step.y, half.y);
    return ray_span_in_slab(inside, start.z, step.z, half.z);
}
