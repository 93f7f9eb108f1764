// Vectors in doubles.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline bool vec_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 a, double k) {
    return (Vec3){a.x * k, a.y * k, a.z * k};
}

// Each coordinate by its like, as a colour filters light.
static inline Vec3 vec_times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

// From a at 0 to b at 1.
static inline Vec3 vec_mix(Vec3 a, Vec3 b, double share) {
    return vec_add(a, vec_scale(vec_sub(b, a), share));
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}

static inline Vec3 vec_unit(Vec3 a) {
    return vec_scale(a, 1 / vec_length(a));
}

// Right-handed, by `radians` about a unit axis.
static inline Vec3 vec_rotate(Vec3 a, Vec3 axis, double radians) {
    Vec3 along = vec_scale(axis, vec_dot(a, axis));
    return vec_add(along, vec_add(vec_scale(vec_sub(a, along), cos(radians)),
                                  vec_scale(vec_cross(axis, a), sin(radians))));
}

static inline double vec_get(Vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}
