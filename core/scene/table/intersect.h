// Where a ray meets a primitive, in the primitive's own frame. A miss is +infinity.
#pragma once

#include "core/base/math/box.h"
#include "core/scene/table/table.h"

// A box, a sphere, a cylinder or a frustum that fills the cube from -1 to 1. A ray from inside it
// misses. `taper` is the row's.
double intersect_solid(RowKind kind, double taper, Vec3 start, Vec3 step);
// Where the ray's whole line is inside the same.
RaySpan intersect_span(RowKind kind, double taper, Vec3 start, Vec3 step);
// The triangle that reaches `side` from the origin along x and along y.
double intersect_triangle(Vec3 start, Vec3 step, double side);
// At a point of either. It may have any length, and face either way.
Vec3 intersect_normal(RowKind kind, double taper, Vec3 point);
