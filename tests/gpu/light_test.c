// Light, by cases whose answer is known.
#include <stdlib.h>

#include "tests/gpu/take.h"

// A floor whose top is at y = 0, seen from above and in front.
#define FLOOR                                                                                      \
    "set eye [0.5 9 7] set target [0.5 0 0.5] set fog 0\n{ y -1 s 600 1 600 color grey } box\n"

static int level_at(const Take *take, double x, double y, double z) {
    return take_pixel_of(take, (Vec3){x, y, z})[1];
}

TEST(the_suns_shadow_of_a_box_falls_along_its_rays) {
    // The box spans y from 2 to 3, so its shadow spans x from 2 to 4.
    Take take = take_start(FLOOR "set sun [-1 1 0] { y 2 } box", 288, 216, (RendererDesc){0});
    take_settle(&take, 4);
    int lit = level_at(&take, 3, 0, 3);
    CU_ASSERT(level_at(&take, 2.2, 0, 0.5) < lit - 25 && level_at(&take, 3.8, 0, 0.5) < lit - 25);
    CU_ASSERT(abs(level_at(&take, 1.8, 0, 0.5) - lit) < 8 &&
              abs(level_at(&take, 4.2, 0, 0.5) - lit) < 8);
    CU_ASSERT(abs(level_at(&take, 3, 0, 1.2) - lit) < 8);
    take_end(&take);
}

TEST(a_lamp_among_the_objects_casts_shadows_outward) {
    Take take = take_start(FLOOR "set raytracer::light [0.5 2 0.5] { x 2 } box { x -2 } box", 192,
                           144, (RendererDesc){0});
    take_settle(&take, 4);
    int lit = level_at(&take, 0.5, 0, 0.5 - 4);
    CU_ASSERT(level_at(&take, 4.5, 0, 0.5) < lit - 10);
    CU_ASSERT(level_at(&take, -3.5, 0, 0.5) < lit - 10);
    take_end(&take);
}

TEST(shadows_can_be_switched_off) {
    Take take = take_start(FLOOR "set sun [-1 1 0] set raytracer::shadows false { y 2 } box", 96,
                           72, (RendererDesc){0});
    take_settle(&take, 4);
    int lit = level_at(&take, 3, 0, 3);
    CU_ASSERT(lit > 60 && abs(level_at(&take, 3, 0, 0.5) - lit) < 8);
    take_end(&take);
}

TEST(a_corner_is_darker_than_a_flat_face) {
    Take take = take_start(FLOOR "set raytracer::phong [1 0 0] { z -1 s 40 8 1 } box", 192, 144,
                           (RendererDesc){0});
    for (int live = 0; live < 2; live++) {
        live ? take_live(&take, 3) : take_settle(&take, 4);
        CU_ASSERT(level_at(&take, 0.5, 0, 0.1) < level_at(&take, 0.5, 0, 3.5) - 15);
    }
    take_end(&take);
}

static double linear(int level) {
    return level <= 10 ? level / 255.0 / 12.92 : pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

// Red and blue, in linear light, where two panes overlap.
static Vec3 through_panes(const char *panes) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "set eye [0.5 0.5 9] set target [0.5 0.5 0] set fov 5 set fog 0\n"
                   "set raytracer::shadows false set raytracer::phong [0.6 0 0] %s",
                   panes);
    Take take = take_start(text, 16, 16, (RendererDesc){0});
    take_settle(&take, 1);
    const uint8_t *pixel = take_pixel_of(&take, (Vec3){0.5, 0.5, 0});
    Vec3 color = {linear(pixel[0]), linear(pixel[1]), linear(pixel[2])};
    take_end(&take);
    return color;
}

#define PANE(z, color, alpha) "{ z " #z " s 5 5 0.01 color " #color " a " #alpha " } box\n"

TEST(translucent_panes_blend_from_front_to_back_in_any_order) {
    double red = through_panes(PANE(0, red, 1) PANE(-9, red, 0.5)).x;
    double blue = through_panes(PANE(0, blue, 1) PANE(-9, red, 0.5)).z;
    Vec3 red_first = through_panes(PANE(1, red, 0.5) PANE(0, blue, 0.5));
    Vec3 listed_backward = through_panes(PANE(0, blue, 0.5) PANE(1, red, 0.5));
    Vec3 blue_first = through_panes(PANE(0, red, 0.5) PANE(1, blue, 0.5));
    CU_ASSERT_DOUBLE_EQUAL(red_first.x / red, 0.5, 0.015);
    CU_ASSERT_DOUBLE_EQUAL(red_first.z / blue, 0.25, 0.015);
    CU_ASSERT_DOUBLE_EQUAL(blue_first.x / red, 0.25, 0.015);
    CU_ASSERT_DOUBLE_EQUAL(blue_first.z / blue, 0.5, 0.015);
    CU_ASSERT(red_first.x == listed_backward.x && red_first.z == listed_backward.z);
}

TEST(a_stop_of_exposure_doubles_the_light) {
    double dim = through_panes("set exposure -1 " PANE(0, red, 1)).x;
    CU_ASSERT_DOUBLE_EQUAL(through_panes(PANE(0, red, 1)).x / dim, 2, 0.05);
}

static Picture sponge_corner_at(const char *address, int samples) {
    Error err = {0};
    Take take = take_start(SPONGE, 96, 72, (RendererDesc){0});
    take.shot.pose.camera =
        (Camera){.eye = {1.9, 1.6, 2.2}, .target = {0.7, 0.7, 0.7}, .up = {0, 1, 0}};
    CU_ASSERT_FATAL(address_parse(&take.shot.pose.camera.at, address, (SourcePos){0}, &err));
    take_settle(&take, samples);
    Picture picture = take_keep(&take);
    take_end(&take);
    return picture;
}

// With several samples each node has its own grain, so only the means can match.
TEST(shading_is_the_same_at_any_zoom) {
    for (int samples = 1; samples <= 4; samples += 3) {
        Picture shallow = sponge_corner_at("0.19^7", samples);
        Picture deep = sponge_corner_at("0.19^40", samples);
        CU_ASSERT(picture_mean(&deep) > 40);
        CU_ASSERT(samples > 1 || measure_psnr(&shallow, &deep) > 40);
        CU_ASSERT_DOUBLE_EQUAL(picture_mean(&shallow), picture_mean(&deep), 0.5);
        picture_finish(&shallow);
        picture_finish(&deep);
    }
}

TEST(fog_fades_the_far_floor_into_the_background) {
    Take take = take_start("set eye [0 1 0] set target [0 0.8 -1] set fog 1 set background blue\n"
                           "{ y -1 s 600 1 600 color red } box",
                           64, 64, (RendererDesc){0});
    take_settle(&take, 1);
    CU_ASSERT(take_pixel_of(&take, (Vec3){0, 0, -1.5})[2] < 40);
    CU_ASSERT(take_pixel_of(&take, (Vec3){0, 0, -25})[2] > 200);
    take_end(&take);
}

TEST(the_sky_is_graded_by_direction) {
    Take take = take_start("set eye [0 0 0] set target [0 0 -1] set lens equirect\n"
                           "set sky blue,red,lime { z 50 } box",
                           128, 65, (RendererDesc){0});
    for (int live = 0; live < 2; live++) {
        live ? take_live(&take, 1) : take_settle(&take, 1);
        CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0, 1, -0.01})[2], 255);
        CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0, 0, -1})[0], 255);
        CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){0, -1, -0.01})[1], 255);
    }
    take_end(&take);
}

TEST(a_temporal_frame_is_as_bright_as_the_settled_one) {
    Take take = take_start(SPONGE, 128, 96, (RendererDesc){0});
    for (int inside = 0; inside < 2; inside++) {
        if (inside)
            take.shot.pose.camera =
                (Camera){.eye = {0.5, 0.52, 0.8}, .target = {0.4, 0.4, 0}, .up = {0, 1, 0}};
        double live = picture_mean(take_temporal(&take, 8));
        CU_ASSERT_DOUBLE_EQUAL(live / picture_mean(take_settle(&take, 4)), 1, 0.05);
    }
    take_end(&take);
}
