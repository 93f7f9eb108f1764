#include "core/view/zoom/precise.h"

#include <limits.h>

#include "core/base/math/box.h"

enum { ENTRIES = 12, AXIS_ENTRIES = 9 };

#define ENTRY(matrix, i) ((matrix)->column[(i) / 3][(i) % 3])

void precise_init(Precise *matrix, mpfr_prec_t bits) {
    for (int i = 0; i < ENTRIES; i++) {
        mpfr_init2(ENTRY(matrix, i), bits);
        mpfr_set_si(ENTRY(matrix, i), i / 3 == i % 3, MPFR_RNDN);
    }
}

void precise_finish(Precise *matrix) {
    for (int i = 0; i < ENTRIES; i++)
        mpfr_clear(ENTRY(matrix, i));
}

mpfr_prec_t precise_bits(const Precise *matrix) {
    return mpfr_get_prec(matrix->column[0][0]);
}

void precise_set(Precise *matrix, const Affine *value) {
    for (int i = 0; i < ENTRIES; i++)
        mpfr_set_d(ENTRY(matrix, i),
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

void precise_invert(Precise *result, const Precise *matrix) {
    for (int i = 0; i < AXIS_ENTRIES; i++) {
        const mpfr_t *a = matrix->column[(i % 3 + 1) % 3];
        const mpfr_t *b = matrix->column[(i % 3 + 2) % 3];
        int u = (i / 3 + 1) % 3;
        int v = (i / 3 + 2) % 3;
        mpfr_fmms(ENTRY(result, i), a[u], b[v], a[v], b[u], MPFR_RNDN);
    }
    mpfr_ptr determinant = result->column[3][0]; // borrowed until the origin is worked out
    dot_with_row(determinant, result, 0, matrix->column[0]);
    for (int i = 0; i < AXIS_ENTRIES; i++)
        mpfr_div(ENTRY(result, i), ENTRY(result, i), determinant, MPFR_RNDN);
    for (int row = 0; row < 3; row++) {
        dot_with_row(result->column[3][row], result, row, matrix->column[3]);
        mpfr_neg(result->column[3][row], result->column[3][row], MPFR_RNDN);
    }
}

static Affine round_entries(const Precise *matrix, int count, long exponent) {
    double e[ENTRIES] = {0};
    for (int i = 0; i < count; i++) {
        long own = 0;
        double fraction = mpfr_get_d_2exp(&own, ENTRY(matrix, i), MPFR_RNDN);
        e[i] = scalbln(fraction, own - exponent);
    }
    return (Affine){{{e[0], e[1], e[2]}, {e[3], e[4], e[5]}, {e[6], e[7], e[8]}},
                    {e[9], e[10], e[11]}};
}

static Scaled scale_entries(const Precise *matrix, int count) {
    long exponent = INT_MIN / 2;
    for (int i = 0; i < count; i++)
        if (mpfr_regular_p(ENTRY(matrix, i)) && mpfr_get_exp(ENTRY(matrix, i)) > exponent)
            exponent = mpfr_get_exp(ENTRY(matrix, i));
    return (Scaled){round_entries(matrix, count, exponent), (int)exponent};
}

Affine precise_round(const Precise *matrix) {
    return round_entries(matrix, ENTRIES, 0);
}

Scaled precise_scaled(const Precise *matrix) {
    return scale_entries(matrix, ENTRIES);
}

Scaled precise_scaled_axes(const Precise *matrix) {
    return scale_entries(matrix, AXIS_ENTRIES);
}

Vec3 precise_point(const Precise *matrix, Vec3 point) {
    Precise moved;
    precise_init(&moved, precise_bits(matrix));
    precise_set(&moved, &(Affine){.origin = point});
    precise_compose(&moved, matrix, &moved);
    Vec3 image = precise_round(&moved).origin;
    precise_finish(&moved);
    return image;
}

Scaled scaled_from(const Affine *matrix, int exponent) {
    int own = 0;
    double largest = greater(affine_largest_axis_entry(matrix), vec_largest(matrix->origin));
    double fraction = frexp(largest, &own);
    return (Scaled){affine_times(matrix, largest > 0 ? fraction / largest : 1), exponent + own};
}
