#include "shaders/tone_map.h"
#include "tests/support/harness.h"

static const vec4 NOTHING = {0, 0, 0, 0}, BLACK = {0, 0, 0, 1};

TEST(pixels_have_the_levels_of_srgb) {
    // 0.2%, 18% and 50% of full light are the levels 7, 118 and 188.
    CU_ASSERT_EQUAL(tone_map_pixel((vec4){0.002F, 0.18F, 0.5F, 1}, BLACK, true), 0xffbc7607);
    CU_ASSERT_EQUAL(tone_map_pixel((vec4){-1, 1, 9, 1}, BLACK, false), 0xffffff00);
}

TEST(the_curve_bends_only_bright_light) {
    CU_ASSERT_EQUAL(tone_curve(0.5F), 0.5F);
    CU_ASSERT_DOUBLE_EQUAL(tone_curve(1), 0.8, 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(tone_curve(4.2F), 0.96, 1e-6);
}

TEST(the_curve_applies_to_the_colour_and_not_to_its_cover) {
    // Full light bends to 0.8, which is level 231, and half of that is level 170.
    vec4 half_covered = {0.5F, 0, 0, 0.5F};
    CU_ASSERT_EQUAL(tone_map_pixel(half_covered, NOTHING, true), 0x800000e7);
    CU_ASSERT_EQUAL(tone_map_pixel(half_covered, BLACK, true), 0xff0000aa);
}

TEST(every_level_of_a_backdrop_comes_out_as_it_went_in) {
    for (uint level = 0; level < 256; level++) {
        vec4 backdrop = {srgb_decode((float)level / 255), 0, 0, 1};
        CU_ASSERT_EQUAL(tone_map_pixel(NOTHING, backdrop, true), 0xff000000 | level);
    }
}
