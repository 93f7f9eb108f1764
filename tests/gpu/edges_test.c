// Samples, tiles, seams and alpha.
#include <stdlib.h>

#include "tests/gpu/take.h"

TEST(default_samples_come_close_to_256) {
    Take take = take_start(SPONGE, 96, 54, (RendererDesc){0});
    take_settle(&take, 256);
    Picture many = take_keep(&take);
    CU_ASSERT(measure_psnr(take_settle(&take, 0), &many) >= 35);
    CU_ASSERT(measure_psnr(take_settle(&take, 1), &many) < 35);
    picture_finish(&many);
    take_end(&take);
}

static void compare_tiled(Take *take, int samples, double least_psnr) {
    take_settle(take, samples);
    Picture whole = take_keep(take);
    CU_ASSERT(picture_shown(&whole) > 0.2);
    take_restart(take, (RendererDesc){.tile_side = 64});
    CU_ASSERT(measure_psnr(take_settle(take, samples), &whole) >= least_psnr);
    CU_ASSERT(measure_depths(&take->shot.lens, &take->picture, &whole).agreement >= 0.999);
    picture_finish(&whole);
    take_end(take);
}

TEST(tiles_make_the_picture_that_one_piece_does) {
    Take take = take_start(SPONGE, 157, 113, (RendererDesc){0});
    compare_tiled(&take, 2, 60);
    // From this size a smaller picture stands in for the neighbouring tiles.
    take = take_start(SPONGE, 171, 113, (RendererDesc){0});
    compare_tiled(&take, 8, 50);
}

static const char ROOM[] =
    "set lens equirect set eye [0.5 1 0.5] set target [0.5 1 -1] set sun [1 3 1]\n"
    "{ y -1 s 30 1 30 color white } box  7 * { ry 51 } 1 * { x 3 s 1.5 3 1.5 color white } box";

TEST(tiles_meet_across_the_back_of_a_panorama) {
    Take take = take_start(ROOM, 160, 80, (RendererDesc){0});
    compare_tiled(&take, 4, 40);
}

TEST(a_panorama_has_no_seam) {
    Take take = take_start(ROOM, 160, 80, (RendererDesc){0});
    take_settle(&take, 8);
    Picture ahead = take_keep(&take);
    CU_ASSERT(picture_shown(&ahead) > 0.2);
    take.shot.pose.camera.target.z = 2;
    const Picture *behind = take_settle(&take, 8);
    // The seam of one picture is the middle of the other.
    int sum = 0;
    for (size_t y = 0; y < 80; y++)
        for (size_t x = 79; x <= 80; x++)
            sum +=
                abs(behind->rgba[4 * (y * 160 + x)] - ahead.rgba[4 * (y * 160 + (x + 80) % 160)]);
    CU_ASSERT(sum < 3 * 160);
    picture_finish(&ahead);
    take_end(&take);
}

TEST(alpha_is_coverage_and_leaves_the_colour_whole) {
    Take take =
        take_start("set eye [0.5 0.5 9] set target [0.5 0.5 0] set fov 30 set background blue\n"
                   "{ x -1 rz 10 s 1 1 0.01 } box { x 1 s 1 1 0.01 a 0.25 } box",
                   64, 64, (RendererDesc){.transparent = true});
    const Picture *picture = take_settle(&take, 0);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){-0.5, 0.5, 0.5})[3], 255);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){1.5, 0.5, 0.5})[3], 64);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0.5, 2, 0.5})[3], 0);
    for (size_t i = 0; i < picture_pixels(picture); i++) {
        const uint8_t *pixel = &picture->rgba[4 * i];
        CU_ASSERT(pixel[3] == 0 || (pixel[0] > 150 && pixel[2] < 40));
    }
    take_end(&take);
}

TEST(depth_of_field_blurs_only_what_is_out_of_focus) {
    // The focus is at the target, 20 away, and the second plate is at 8.
    Take take = take_start("set eye [0.5 0.5 20.5] set target [0.5 0.5 0.5] set fov 10\n"
                           "set raytracer::dof [0.27273,0.1125]\n"
                           "{ y 0.9 x -2 s 4 1 0.01 } box  { z 12 y -0.4 x -2 s 4 0.5 0.01 } box",
                           96, 96, (RendererDesc){.transparent = true});
    take_settle(&take, 32);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0.4, 1.4, 0.5})[3], 255);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0.6, 1.4, 0.5})[3], 0);
    int blurred = take_pixel_of(&take, (Vec3){0.54, 0.1, 12.5})[3];
    CU_ASSERT(blurred > 40 && blurred < 128);
    CU_ASSERT(picture_shown(&take.picture) > 0.1);
    take_end(&take);
}
