// Affine frames in as many digits as a deep zoom takes.
#pragma once

#include <mpfr.h>

#include "core/base/math/affine.h"

// By column: the three axes, then the origin.
typedef struct {
    mpfr_t column[4][3];
} Precise;

// `frame` times 2^exponent, where the largest entry of `frame` is near 1.
typedef struct {
    Affine frame;
    int exponent;
} Scaled;

void precise_init(Precise *frame, mpfr_prec_t bits); // to the identity
void precise_finish(Precise *frame);
mpfr_prec_t precise_bits(const Precise *frame);

void precise_set(Precise *frame, const Affine *value);
// `result` may be either of the others.
void precise_compose(Precise *result, const Precise *outer, const Precise *inner);
// `result` is not `frame`, which must be invertible.
void precise_invert(Precise *result, const Precise *frame);

Affine precise_round(const Precise *frame); // may overflow
Scaled precise_scaled(const Precise *frame);
// The axes alone.
Scaled precise_scaled_axes(const Precise *frame);
Vec3 precise_point(const Precise *frame, Vec3 point);

Scaled scaled_from(const Affine *frame, int exponent);
