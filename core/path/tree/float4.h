// Four floats in one register, on any processor.
#pragma once

#include <stdint.h>

#include "core/base/math/affine.h"

typedef float Float4 __attribute__((vector_size(16)));
typedef int32_t Mask4 __attribute__((vector_size(16)));

static inline Float4 float4_of(Vec3 v, double w) {
    return (Float4){(float)v.x, (float)v.y, (float)v.z, (float)w};
}

static inline Vec3 float4_vec(Float4 v) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline Float4 float4_select(Mask4 mask, Float4 yes, Float4 no) {
    return (Float4)((mask & (Mask4)yes) | (~mask & (Mask4)no));
}

static inline Float4 float4_min(Float4 a, Float4 b) {
    return float4_select(a < b, a, b);
}

static inline Float4 float4_max(Float4 a, Float4 b) {
    return float4_select(a > b, a, b);
}

static inline Float4 float4_abs(Float4 a) {
    return (Float4)((Mask4)a & INT32_MAX);
}

static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

// These four ignore the last of the four.
static inline float float4_least(Float4 a) {
    return float_min(float_min(a[0], a[1]), a[2]);
}

static inline float float4_most(Float4 a) {
    return float_max(float_max(a[0], a[1]), a[2]);
}

// A bit for each that is negative.
static inline uint32_t float4_signs(Float4 a) {
#ifdef __SSE__
    return (uint32_t)__builtin_ia32_movmskps(a) & 7;
#else
    return (uint32_t)((a[0] < 0) | (a[1] < 0) << 1 | (a[2] < 0) << 2);
#endif
}

static inline float float4_dot(Float4 a, Float4 b) {
    Float4 product = a * b;
    return product[0] + product[1] + product[2];
}

// An affine matrix by its rows, each of which ends with its part of the origin.
typedef struct {
    Float4 row[3];
} Rows;

static inline Rows rows_of(const Affine *a) {
    Rows rows;
    for (int i = 0; i < 3; i++)
        rows.row[i] = float4_of(
            (Vec3){vec_get(a->axis[0], i), vec_get(a->axis[1], i), vec_get(a->axis[2], i)},
            vec_get(a->origin, i));
    return rows;
}

static inline Vec3 rows_column(const Rows *rows, int column) {
    return (Vec3){rows->row[0][column], rows->row[1][column], rows->row[2][column]};
}

static inline Affine rows_affine(const Rows *rows) {
    return (Affine){{rows_column(rows, 0), rows_column(rows, 1), rows_column(rows, 2)},
                    rows_column(rows, 3)};
}

static inline Rows rows_compose(const Rows *outer, const Rows *inner) {
    Rows rows;
    for (int i = 0; i < 3; i++) {
        Float4 by = outer->row[i];
        rows.row[i] = (by[0] * inner->row[0] + by[1] * inner->row[1]) +
                      (by[2] * inner->row[2] + (Float4)((Mask4)by & (Mask4){0, 0, 0, -1}));
    }
    return rows;
}

// The squared lengths of the three axes, and of the origin.
static inline Float4 rows_squares(const Rows *rows) {
    return rows->row[0] * rows->row[0] + rows->row[1] * rows->row[1] + rows->row[2] * rows->row[2];
}
