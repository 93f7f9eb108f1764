// The likeness of each material, by cases whose answer is known.
#include <stdlib.h>

#include "tests/gpu/take.h"

#define VIEW                                                                                       \
    "set eye [0.5 0.5 9] set target [0.5 0.5 0] set fov 50 set fog 0 set sun [0 0 1]\n"            \
    "set raytracer::shadows false set material lamp light 0.5 set material chrome metal 0.6\n"

static const int HALF_LIGHT = 188; // in sRGB

// A wall of lights that are each a point.
#define DUST                                                                                       \
    "{ x -2 color white } r rule r md unlimited > box::lamp { 2 * { x 0.5 } 2 * { y 0.5 } "        \
    "1 * { x -0.75 y -0.75 s 0.5 } r }\n"

TEST(a_light_is_unshaded_and_a_metal_s_highlight_has_its_colour) {
    Take take = take_start(VIEW DUST "{ color white } sphere::lamp { x 2 color #0f0 } box::chrome",
                           96, 48, (RendererDesc){0});
    for (int live = 0; live < 2; live++) {
        live ? take_live(&take, 12) : take_settle(&take, 4);
        CU_ASSERT(abs(take_pixel_of(&take, (Vec3){0.5, 0.5, 1})[0] - HALF_LIGHT) <= 1);
        CU_ASSERT(abs(take_pixel_of(&take, (Vec3){0.7, 0.4, 0.9})[2] - HALF_LIGHT) <= 1);
        CU_ASSERT(abs(take_pixel_of(&take, (Vec3){-1.5, 0.5, 0.5})[1] - HALF_LIGHT) <= 12);
        const uint8_t *metal = take_pixel_of(&take, (Vec3){2.5, 0.5, 1});
        CU_ASSERT(metal[1] > 150 && metal[0] < 3);
    }
    take_end(&take);
}

TEST(glass_shows_what_is_behind_it_but_is_solid_in_depths_and_in_plain_colour) {
    Take take =
        take_start(VIEW "{ z -2 s 9 9 1 color red } box::lamp { x 2 s 2 color white } box::glass",
                   96, 48, (RendererDesc){0});
    Vec3 on_glass = {2.8, 0.5, 1.5};
    take_settle(&take, 1);
    const uint8_t *seen = take_pixel_of(&take, on_glass);
    CU_ASSERT(seen[0] > 170 && seen[0] > seen[1] + 40 && seen[1] > 20);
    CU_ASSERT(take_agreement(&take) > 0.999);
    take.shot.shade = SHADE_COLOR;
    take_settle(&take, 1);
    CU_ASSERT_EQUAL(take_pixel_of(&take, on_glass)[1], 255);
    take_end(&take);
}
