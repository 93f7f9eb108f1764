// Affine matrices and axis-aligned boxes, in doubles.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/math/vec.h"

// Takes a local point p to origin + p.x axis[0] + p.y axis[1] + p.z axis[2].
typedef struct {
    Vec3 axis[3];
    Vec3 origin;
} Affine;

typedef struct {
    Vec3 low, high;
} Box;

#define AFFINE_IDENTITY ((Affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline Vec3 affine_vector(const Affine *a, Vec3 v) {
    return vec_add(vec_add(vec_scale(a->axis[0], v.x), vec_scale(a->axis[1], v.y)),
                   vec_scale(a->axis[2], v.z));
}

static inline Vec3 affine_point(const Affine *a, Vec3 p) {
    return vec_add(affine_vector(a, p), a->origin);
}

// `inner` is applied first.
static inline Affine affine_compose(const Affine *outer, const Affine *inner) {
    return (Affine){{affine_vector(outer, inner->axis[0]), affine_vector(outer, inner->axis[1]),
                     affine_vector(outer, inner->axis[2])},
                    affine_point(outer, inner->origin)};
}

// Axes of which the last is this unit vector, after Duff and others (2017).
static inline Affine axes_around(Vec3 z) {
    double sign = copysign(1, z.z), a = -1 / (sign + z.z), b = z.x * z.y * a;
    return (Affine){.axis = {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x},
                             {b, sign + z.y * z.y * a, -z.y},
                             z}};
}

double affine_determinant(const Affine *a);

// False for a matrix that has no finite inverse.
bool affine_invert(const Affine *a, Affine *inverse);

// The matrix that takes the cube from -1 to 1 onto the box.
Affine affine_from_box(Box box);

bool affine_is_finite(const Affine *a);
Affine affine_power(const Affine *a, uint32_t exponent);
// Right-handed, about an axis through the origin. Exact at multiples of 90 degrees.
Affine affine_rotation(int axis, double degrees);
