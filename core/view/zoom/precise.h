// Affine matrices in as many digits as a deep zoom takes.
#pragma once

#include <mpfr.h>

#include "core/base/math/affine.h"

// By column: the three axes, then the origin.
typedef struct {
    mpfr_t column[4][3];
} Precise;

// `matrix` times 2^exponent, where the largest entry of `matrix` is near 1.
typedef struct {
    Affine matrix;
    int exponent;
} Scaled;

void precise_init(Precise *matrix, mpfr_prec_t bits); // to the identity
void precise_finish(Precise *matrix);
mpfr_prec_t precise_bits(const Precise *matrix);

void precise_set(Precise *matrix, const Affine *value);
// `result` may be either of the others.
void precise_compose(Precise *result, const Precise *outer, const Precise *inner);
// `result` is not `matrix`, which must be invertible.
void precise_invert(Precise *result, const Precise *matrix);

Affine precise_round(const Precise *matrix); // may overflow
Scaled precise_scaled(const Precise *matrix);
// The axes alone.
Scaled precise_scaled_axes(const Precise *matrix);
Vec3 precise_point(const Precise *matrix, Vec3 point);

Scaled scaled_from(const Affine *matrix, int exponent);
