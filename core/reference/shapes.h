// Intersections of rays with the primitives of table.h, in view space.
#pragma once

#include "core/base/math/box.h"
#include "core/scene/table/table.h"
#include "core/view/lens.h"

typedef struct {
    RowKind kind;
    double taper;
    Affine matrix;  // to view space: of a solid from the cube -1 to 1, else from the row's frame
    Affine inverse; // solids and triangles only
} RayShape;

// A rule's shape is its bounds, as a solid box. False for a matrix too thin to invert.
bool shape_init(RayShape *shape, const TableRow *row, const Affine *matrix);

// The distance at which the ray meets the shape, or +infinity.
double shape_distance(const RayShape *shape, const Lens *lens, const Ray *ray);

// The unit normal, facing the eye, where the ray has met the shape.
Vec3 shape_normal(const RayShape *shape, const Ray *ray, double distance);
