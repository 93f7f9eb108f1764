#include "core/reference/measure.h"
#include "tests/support/harness.h"

// So narrow that every pixel is 1 / 100 of its distance wide.
static const Lens LENS = {LENS_PERSPECTIVE, 0.01 * 180 / M_PI, 0, 8, 1};
#define NONE INFINITY
#define DEPTHS(...) (&(Picture){8, 1, (uint8_t[32]){0}, .depth = (float[8]){__VA_ARGS__}})

TEST(pixels_are_sorted_by_what_is_wrong_with_them) {
    DepthMeasures m = measure_depths(&LENS, DEPTHS(NONE, 101.9F, 98.1F, 102.1F, 97.9F, NONE, 5, 7),
                                     DEPTHS(NONE, 100, 100, 100, 100, 100, NONE, 7));
    CU_ASSERT_DOUBLE_EQUAL(m.agreement, 3.0 / 7, 1e-12);
    CU_ASSERT_DOUBLE_EQUAL(m.holes, 1.0 / 7, 1e-12);
    CU_ASSERT_DOUBLE_EQUAL(m.leaks, 1.0 / 7, 1e-12);
    CU_ASSERT_DOUBLE_EQUAL(m.strays, 2.0 / 7, 1e-12);
    CU_ASSERT_DOUBLE_EQUAL(m.coverage, 6.0 / 8, 1e-12);
}

TEST(a_depth_that_is_not_a_number_never_agrees) {
    const Picture *exact = DEPTHS(1, 1, 1, 1, 1, 1, NONE, 1);
    CU_ASSERT_EQUAL(measure_depths(&LENS, DEPTHS(NAN, 1, 1, 1, 1, 1, NAN, 1), exact).agreement,
                    0.75);
}

TEST(flicker_is_change_that_the_exact_picture_lacks) {
    double flicker =
        measure_flicker(&LENS, DEPTHS(1, 1, 1, 9, 9, 1, 1, 1), DEPTHS(2, 2, NONE, 2, 9, 2, 2, 2),
                        DEPTHS(1, 1, 1, 1, 1, 1, 1, 1), DEPTHS(2, 2, 2, 2, 2, 2, 2, 2));
    CU_ASSERT_EQUAL(flicker, 0.25);
}

TEST(colours_are_compared_with_and_without_tolerance) {
    Picture *a = DEPTHS(0), *b = DEPTHS(0);
    CU_ASSERT_EQUAL(measure_psnr(a, b), INFINITY);
    b->rgba[0] = 8;
    b->rgba[6] = 9;
    b->depth[7] = 1;
    CU_ASSERT_EQUAL(measure_change(a, b), 3.0 / 8);
    CU_ASSERT_EQUAL(measure_difference(a, b), 1.0 / 8);
    CU_ASSERT_DOUBLE_EQUAL(measure_psnr(a, b), 10 * log10(255.0 * 255 * 24 / (64 + 81)), 1e-9);
}
