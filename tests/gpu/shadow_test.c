// The shadows of far things, of the sky and of lines, in settled and temporal frames.
#include <glib.h>
#include <stdlib.h>

#include "tests/gpu/take.h"

// A white floor whose top is at y = 0, under a roof that ends at x = 0.
#define PORCH                                                                                      \
    "set sky skyblue,white set sun [0 1 0.01] set fog 0\n"                                         \
    "{ y -1 s 60 1 60 color white } box { y 1 x -15.5 s 30 0.1 60 color white } box\n"

static const Picture *draw(Take *take, bool temporal) {
    return temporal ? take_temporal(take, 6) : take_settle(take, 4);
}

static void look(Take *take, Vec3 eye, Vec3 target) {
    take->shot.pose.camera.eye = eye;
    take->shot.pose.camera.target = target;
}

static void go_to(Take *take, const char *address) {
    address_finish(&take->shot.pose.camera.at);
    CU_ASSERT_FATAL(
        address_parse(&take->shot.pose.camera.at, address, (SourcePos){0}, &(Error){0}));
}

// Eight corners keep the test quick, and the last is the one at the top.
static Take corners_under(const char *roof, EngineKind engine) {
    g_autoptr(GString) text = g_string_new("set sun [0.2 1 0.3] { color white } cube\n");
    g_string_append_printf(text, "%s\nrule cube md unlimited > box {\n", roof);
    for (int i = 0; i < 8; i++)
        g_string_append_printf(text, "{ s 0.45 x %g y %g z %g } cube\n", i & 1 ? 0.6111 : -0.6111,
                               i & 2 ? 0.6111 : -0.6111, i & 4 ? 0.6111 : -0.6111);
    g_string_append(text, "}");
    Take take = take_start(text->str, 64, 48, (RendererDesc){.engine = engine});
    look(&take, (Vec3){1.4, 2.5, 1.6}, (Vec3){0.6, 1, 0.6});
    return take;
}

TEST(a_roof_shades_a_dive_at_every_level) {
    Take open = corners_under("", ENGINE_GPU);
    Take roofed = corners_under("{ y 3 s 12 0.2 12 } box", ENGINE_GPU);
    go_to(&open, "0.7^12");
    double lit = picture_mean(take_settle(&open, 4)), last = 0;
    for (int level = 4; level <= 300; level += level < 12 ? 1 : 144) {
        g_autofree char *address = g_strdup_printf("0.7^%d", level);
        go_to(&roofed, address);
        double shaded = picture_mean(take_settle(&roofed, 4));
        CU_ASSERT(shaded > 15 && shaded < 0.55 * lit);
        CU_ASSERT(last == 0 || fabs(shaded / last - 1) < 0.08);
        last = shaded;
    }
    CU_ASSERT_DOUBLE_EQUAL(picture_mean(take_temporal(&roofed, 1)) / last, 1, 0.08);
    take_end(&open);
    take_end(&roofed);
}

// The path engine's floor has a red of 122 at the first place, and 20 at the last.
TEST(a_floor_is_darker_away_from_the_edge_of_its_roof_and_not_blue) {
    Take take = take_start(PORCH, 48, 32, (RendererDesc){0});
    for (int temporal = 0; temporal < 2; temporal++) {
        const double PLACES[] = {-0.5, -1.2, -20};
        int red[3], blue = 0;
        for (int i = 0; i < 3; i++) {
            look(&take, (Vec3){PLACES[i], 0.7, 1}, (Vec3){PLACES[i], 0, 0.9});
            draw(&take, temporal);
            const uint8_t *pixel = take_pixel_of(&take, take.shot.pose.camera.target);
            red[i] = pixel[0];
            blue = pixel[2];
        }
        CU_ASSERT(red[0] > red[1] + 10 && red[1] > red[2] + 3);
        CU_ASSERT(red[2] < 105 && abs(blue - red[2]) < 6);
    }
    take_end(&take);
}

TEST(a_closed_room_lets_no_sky_in_from_near_or_far) {
    Take take = take_start("set sky blue,blue set fog 0\n"
                           "4 * { ry 90 } 1 * { x 3 s 0.2 6 6.2 color white } box\n"
                           "2 * { rx 180 } 1 * { y 3 s 6.2 0.2 6.2 color white } box",
                           48, 32, (RendererDesc){0});
    for (int step = 0; step < 6; step++) {
        Vec3 spot = {0.9, -2.4, 0.2};
        look(&take, vec_add(spot, vec_scale((Vec3){0, 4, 2}, pow(0.4, step))), spot);
        take_settle(&take, 4);
        const uint8_t *pixel = take_pixel_of(&take, spot);
        CU_ASSERT(pixel[0] > 40 && pixel[2] < pixel[0] + 15);
    }
    take_end(&take);
}

TEST(a_plain_live_frame_does_not_pump_as_a_roof_comes_into_view) {
    Take take = take_start(PORCH, 64, 48, (RendererDesc){0});
    int least = 255, most = 0;
    for (int step = 0; step < 5; step++) {
        look(&take, (Vec3){-6, 0.7, 6}, (Vec3){-6, 0.2 * step - 0.2, 4});
        take_live(&take, 1);
        int red = take_pixel_of(&take, (Vec3){-6, 0, 3.5})[0];
        least = MIN(least, red);
        most = MAX(most, red);
    }
    CU_ASSERT(least > 50 && most - least < 6);
    take_end(&take);
}

// The light that each column of a picture lacks. The line itself is out of view.
TEST(the_shadow_of_a_line_is_even) {
    Take take = take_start("set eye [0.5 6 0.5] set target [0.5 0 0.5] set up [0 0 -1] set fov 20\n"
                           "set fog 0 set sun [0 1 1] set raytracer::phong [0.1 0.6 0]\n"
                           "{ y -1 s 60 1 60 color grey } box { y 3.5 z 4.5 ry 11 s 30 1 1 } line",
                           96, 96, (RendererDesc){0});
    for (int temporal = 0; temporal < 2; temporal++) {
        const uint8_t *rgba = (temporal ? take_temporal(&take, 16) : take_settle(&take, 16))->rgba;
        int least = INT_MAX, most = 0;
        for (size_t x = 8; x < 88; x++) {
            int lack = 0;
            for (size_t y = 0; y < 96; y++)
                lack += MAX(rgba[4 * x + 1] - rgba[4 * (96 * y + x) + 1] - 2, 0);
            least = MIN(least, lack);
            most = MAX(most, lack);
        }
        CU_ASSERT(least > 8 && most < 1.5 * least);
    }
    take_end(&take);
}

// Each tap of the occlusion used to leave a sharp copy of the pole.
TEST(the_floor_beside_a_pole_has_no_streaks) {
    Take take = take_start("set eye [0.5 3 5] set target [0.5 0 0.5] set fov 30 set fog 0\n"
                           "set raytracer::shadows false set raytracer::phong [1.2 0 0]\n"
                           "{ y -1 s 60 1 60 color grey } box { s 0.05 1 0.05 } box",
                           160, 120, (RendererDesc){0});
    const uint8_t *rgba = take_settle(&take, 16)->rgba;
    double last = 0, roughest = 0;
    for (size_t x = 85; x < 110; x++) {
        double mean = 0;
        for (size_t y = 44; y < 60; y++)
            mean += rgba[4 * (160 * y + x) + 1] / 16.0;
        roughest = x > 85 ? fmax(roughest, last - mean) : 0; // it may only get lighter
        last = mean;
    }
    CU_ASSERT(last > 100 && roughest < 0.75);
    take_end(&take);
}
