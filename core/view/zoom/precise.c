#include "core/view/zoom/precise.h"

#include <limits.h>

#include "core/base/math/box.h"

enum { ENTRIES = 12, AXIS_ENTRIES = 9 };

#define ENTRY(frame, i) ((frame)->column[(i) / 3][(i) % 3])

void precise_init(Precise *frame, mpfr_prec_t bits) {
    for (int i = 0; i < ENTRIES; i++) {
        mpfr_init2(ENTRY(frame, i), bits);
        mpfr_set_si(ENTRY(frame, i), i / 3 == i % 3, MPFR_RNDN);
    }
}

void precise_finish(Precise *frame) {
    for (int i = 0; i < ENTRIES; i++)
        mpfr_clear(ENTRY(frame, i));
}

mpfr_prec_t precise_bits(const Precise *frame) {
    return mpfr_get_prec(frame->column[0][0]);
}

void precise_set(Precise *frame, const Affine *value) {
    for (int i = 0; i < ENTRIES; i++)
        mpfr_set_d(ENTRY(frame, i),
                   vec_get(i < AXIS_ENTRIES ? value->axis[i / 3] : value->origin, i % 3),
                   MPFR_RNDN);
}

void precise_compose(Precise *result, const Precise *outer, const Precise *inner) {
    Precise product;
    precise_init(&product, precise_bits(result));
    for (int i = 0; i < ENTRIES; i++) {
        mpfr_ptr sum = ENTRY(&product, i);
        if (i < AXIS_ENTRIES)
            mpfr_set_zero(sum, 1);
        else
            mpfr_set(sum, ENTRY(outer, i), MPFR_RNDN);
        for (int k = 0; k < 3; k++)
            if (!mpfr_zero_p(inner->column[i / 3][k]) && !mpfr_zero_p(outer->column[k][i % 3]))
                mpfr_fma(sum, outer->column[k][i % 3], inner->column[i / 3][k], sum, MPFR_RNDN);
    }
    precise_finish(result);
    *result = product;
}

static void dot_with_row(mpfr_ptr sum, const Precise *rows, int row, const mpfr_t vector[3]) {
    mpfr_set_zero(sum, 1);
    for (int k = 0; k < 3; k++)
        mpfr_fma(sum, rows->column[k][row], vector[k], sum, MPFR_RNDN);
}

void precise_invert(Precise *result, const Precise *frame) {
    for (int i = 0; i < AXIS_ENTRIES; i++) {
        const mpfr_t *a = frame->column[(i % 3 + 1) % 3];
        const mpfr_t *b = frame->column[(i % 3 + 2) % 3];
        int u = (i / 3 + 1) % 3;
        int v = (i / 3 + 2) % 3;
        mpfr_fmms(ENTRY(result, i), a[u], b[v], a[v], b[u], MPFR_RNDN);
    }
    mpfr_ptr determinant = result->column[3][0]; // borrowed until the origin is worked out
    dot_with_row(determinant, result, 0, frame->column[0]);
    for (int i = 0; i < AXIS_ENTRIES; i++)
        mpfr_div(ENTRY(result, i), ENTRY(result, i), determinant, MPFR_RNDN);
    for (int row = 0; row < 3; row++) {
        dot_with_row(result->column[3][row], result, row, frame->column[3]);
        mpfr_neg(result->column[3][row], result->column[3][row], MPFR_RNDN);
    }
}

static Affine round_entries(const Precise *frame, int count, long exponent) {
    double e[ENTRIES] = {0};
    for (int i = 0; i < count; i++) {
        long own = 0;
        double fraction = mpfr_get_d_2exp(&own, ENTRY(frame, i), MPFR_RNDN);
        e[i] = scalbln(fraction, own - exponent);
    }
    return (Affine){{{e[0], e[1], e[2]}, {e[3], e[4], e[5]}, {e[6], e[7], e[8]}},
                    {e[9], e[10], e[11]}};
}

static Scaled scale_entries(const Precise *frame, int count) {
    long exponent = INT_MIN / 2;
    for (int i = 0; i < count; i++)
        if (mpfr_regular_p(ENTRY(frame, i)) && mpfr_get_exp(ENTRY(frame, i)) > exponent)
            exponent = mpfr_get_exp(ENTRY(frame, i));
    return (Scaled){round_entries(frame, count, exponent), (int)exponent};
}

Affine precise_round(const Precise *frame) {
    return round_entries(frame, ENTRIES, 0);
}

Scaled precise_scaled(const Precise *frame) {
    return scale_entries(frame, ENTRIES);
}

Scaled precise_scaled_axes(const Precise *frame) {
    return scale_entries(frame, AXIS_ENTRIES);
}

Vec3 precise_point(const Precise *frame, Vec3 point) {
    Precise moved;
    precise_init(&moved, precise_bits(frame));
    precise_set(&moved, &(Affine){.origin = point});
    precise_compose(&moved, frame, &moved);
    Vec3 image = precise_round(&moved).origin;
    precise_finish(&moved);
    return image;
}

Scaled scaled_from(const Affine *frame, int exponent) {
    int own = 0;
    double largest = greater(affine_largest_axis_entry(frame), vec_largest(frame->origin));
    double fraction = frexp(largest, &own);
    return (Scaled){affine_times(frame, largest > 0 ? fraction / largest : 1), exponent + own};
}
