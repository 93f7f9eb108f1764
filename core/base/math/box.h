// Axis-aligned boxes.
#pragma once

#include "core/base/math/affine.h"

#define BOX_EVERYWHERE ((Box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})
#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})
#define BOX_UNIT ((Box){{0, 0, 0}, {1, 1, 1}})
#define BOX_UNIT_CENTER ((Vec3){0.5, 0.5, 0.5})

// Unlike fmin() and fmax(), these compile to one instruction.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline Vec3 vec_lesser(Vec3 a, Vec3 b) {
    return (Vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline Vec3 vec_greater(Vec3 a, Vec3 b) {
    return (Vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline Vec3 vec_magnitudes(Vec3 a) {
    return (Vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static inline double vec_largest(Vec3 a) {
    return greater(fabs(a.x), greater(fabs(a.y), fabs(a.z)));
}

// A unit vector, even of one whose square would overflow or vanish.
static inline Vec3 vec_direction(Vec3 v) {
    return vec_unit(vec_scale(v, 1 / vec_largest(v)));
}

static inline Vec3 vec_along(int axis, double length) {
    return (Vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

// The direction e for which e . p equals `direction` . (the matrix's image of the vector p).
static inline Vec3 affine_pull_back(const Affine *a, Vec3 direction) {
    return (Vec3){vec_dot(a->axis[0], direction), vec_dot(a->axis[1], direction),
                  vec_dot(a->axis[2], direction)};
}

static inline double affine_largest_axis_entry(const Affine *a) {
    return greater(vec_largest(a->axis[0]),
                   greater(vec_largest(a->axis[1]), vec_largest(a->axis[2])));
}

static inline bool affine_equal(const Affine *a, const Affine *b) {
    bool equal = vec_largest(vec_sub(a->origin, b->origin)) == 0;
    for (int i = 0; i < 3; i++)
        equal &= vec_largest(vec_sub(a->axis[i], b->axis[i])) == 0;
    return equal;
}

// Scales everything, the origin included.
static inline Affine affine_times(const Affine *a, double k) {
    return (Affine){{vec_scale(a->axis[0], k), vec_scale(a->axis[1], k), vec_scale(a->axis[2], k)},
                    vec_scale(a->origin, k)};
}

// The matrix with these axes that takes the middle of the unit cube to `center`.
static inline Affine affine_centered(Vec3 x, Vec3 y, Vec3 z, Vec3 center) {
    return (Affine){{x, y, z}, vec_sub(center, vec_scale(vec_add(vec_add(x, y), z), 0.5))};
}

static inline Box box_join(Box a, Box b) {
    return (Box){vec_lesser(a.low, b.low), vec_greater(a.high, b.high)};
}

static inline Box box_meet(Box a, Box b) {
    return (Box){vec_greater(a.low, b.low), vec_lesser(a.high, b.high)};
}

static inline Box box_around(Vec3 center, Vec3 half) {
    return (Box){vec_sub(center, half), vec_add(center, half)};
}

static inline Vec3 box_center(Box box) {
    return vec_scale(vec_add(box.low, box.high), 0.5);
}

static inline Vec3 box_half(Box box) {
    return vec_scale(vec_sub(box.high, box.low), 0.5);
}

static inline double box_longest(Box box) {
    return vec_largest(vec_sub(box.high, box.low));
}

// The greatest `direction` . p in the box.
static inline double box_support(Box box, Vec3 direction) {
    return greater(direction.x * box.high.x, direction.x * box.low.x) +
           greater(direction.y * box.high.y, direction.y * box.low.y) +
           greater(direction.z * box.high.z, direction.z * box.low.z);
}

// The distance from a point to the box's farthest corner.
static inline double box_farthest(Box box, Vec3 point) {
    return vec_length(vec_greater(vec_sub(box.high, point), vec_sub(point, box.low)));
}

static inline Box box_transform(const Affine *matrix, Box box) {
    Affine size = {.axis = {vec_magnitudes(matrix->axis[0]), vec_magnitudes(matrix->axis[1]),
                            vec_magnitudes(matrix->axis[2])}};
    return box_around(affine_point(matrix, box_center(box)), affine_vector(&size, box_half(box)));
}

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
