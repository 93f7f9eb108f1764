// Where a ray meets a primitive, in the primitive's own frame. A miss is +infinity.
#pragma once

#include "core/scene/table/table.h"

// A box, a sphere or a cylinder that fills the cube from -1 to 1. A ray from inside it misses.
double intersect_solid(RowKind kind, Vec3 start, Vec3 step);
// The triangle that reaches `side` from the origin along x and along y.
double intersect_triangle(Vec3 start, Vec3 step, double side);
// At a point of either. It may have any length, and face either way.
Vec3 intersect_normal(RowKind kind, Vec3 point);
