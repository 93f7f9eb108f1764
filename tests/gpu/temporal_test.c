// Temporal frames, against settled ones.
#include <stdlib.h>

#include "tests/gpu/take.h"

#define FLOOR                                                                                      \
    "set eye [0.5 6 9] set target [0.5 0 0.5] set fov 40 set fog 0 set sun [-1 1.5 0]\n"           \
    "{ y -1 s 20 1 14 color grey } box\n"
#define GASKET                                                                                     \
    "rule gasket md unlimited > box {\n"                                                           \
    "{ s 0.5 x 0.5 y 0.5 z 0.5 } gasket { s 0.5 x -0.5 y -0.5 z 0.5 h 40 } gasket\n"               \
    "{ s 0.5 x 0.5 y -0.5 z -0.5 b 0.8 } gasket { s 0.5 x -0.5 y 0.5 z -0.5 } gasket }\n"

static void turn(Take *take, double degrees) {
    Camera *camera = &take->shot.pose.camera;
    Vec3 arm = vec_rotate(vec_sub(camera->eye, camera->target), camera->up, degrees * M_PI / 180);
    camera->eye = vec_add(camera->target, arm);
}

// How much nearer the take's picture is to the settled one than a first temporal frame is, in dB.
static double gain_of_history(Take *take) {
    Picture accumulated = take_keep(take);
    take_settle(take, 16);
    Picture settled = take_keep(take);
    CU_ASSERT(picture_shown(&settled) > 0.02);
    CU_ASSERT_DOUBLE_EQUAL(picture_mean(&accumulated) / picture_mean(&settled), 1, 0.08);
    renderer_reset(take->renderer);
    double gain =
        measure_psnr(&accumulated, &settled) - measure_psnr(take_temporal(take, 1), &settled);
    picture_finish(&accumulated);
    picture_finish(&settled);
    return gain;
}

// The pixels that differ clearly from the settled picture's, where that is flat and grey.
static int marks_on_floor(Take *take) {
    Picture live = take_keep(take);
    const Picture *settled = take_settle(take, 4);
    int marks = 0, judged = 0;
    for (int y = 3; y < live.height - 3; y++)
        for (int x = 3; x < live.width - 3; x++) {
            size_t at = 4 * (size_t)(y * live.width + x);
            const uint8_t *own = &settled->rgba[at];
            bool flat = abs(own[0] - own[2]) < 12;
            for (int i = 0; i < 49 * 3; i++)
                flat &= abs(own[4 * ((i / 21 - 3) * live.width + i / 3 % 7 - 3) + i % 3] -
                            own[i % 3]) < 6;
            judged += flat;
            for (size_t i = 0; i < 3 && flat; i++)
                marks += abs(live.rgba[at + i] - own[i]) > 10;
        }
    CU_ASSERT(judged > live.width * live.height / 3);
    picture_finish(&live);
    return marks;
}

TEST(frames_add_up_while_the_camera_turns_in_every_lens) {
    for (LensKind kind = 0; kind < LENS_KINDS; kind++) {
        Take take =
            take_start("set raytracer::shadows false set eye [1.3 0.8 1.2]\n"
                       "set target [0.5 0.5 0.5] set fov 90 { color orange } gasket\n" GASKET,
                       128, 96, (RendererDesc){0});
        take.shot.lens.kind = kind;
        take.shot.lens.tilt = kind == LENS_DOME ? 80 : 0;
        for (int i = 0; i < 12; i++) {
            turn(&take, 1);
            take_temporal(&take, 1);
        }
        CU_ASSERT(gain_of_history(&take) > 1.5);
        take_end(&take);
    }
}

TEST(the_history_lasts_through_a_change_of_address_and_of_size) {
    Take take = take_start(SPONGE, 96, 72, (RendererDesc){0});
    Camera *camera = &take.shot.pose.camera;
    take.shot.light.shadows.value = false;
    *camera = (Camera){.eye = {1.3, 1.2, 1.4}, .target = {0.9, 0.9, 0.9}, .up = {0, 1, 0}};
    CU_ASSERT_FATAL(address_parse(&camera->at, "0.19^40", (SourcePos){0}, &(Error){0}));
    take_temporal(&take, 16);
    address_finish(&camera->at);
    *camera = (Camera){.eye = {1.9, 1.6, 2.2}, .target = {0.7, 0.7, 0.7}, .up = {0, 1, 0}};
    CU_ASSERT_FATAL(address_parse(&camera->at, "0.19^41", (SourcePos){0}, &(Error){0}));
    take_temporal(&take, 1);
    CU_ASSERT(gain_of_history(&take) > 2.5);

    take_temporal(&take, 16);
    take.shot.lens.width = 88;
    take.shot.lens.height = 66;
    take_temporal(&take, 1);
    CU_ASSERT(gain_of_history(&take) > 2.5);
    take_end(&take);
}

static void play(Take *take, int frames) {
    for (int i = 0; i < frames; i++) {
        take->shot.pose.time = i / 30.0;
        take_temporal(take, 1);
    }
}

TEST(the_history_follows_a_fractal_that_moves) {
    Take take = take_start("set raytracer::shadows false set eye [0.5 0.5 3.5] set fov 30\n"
                           "set target [0.5 0.5 0.5] { y -9 s 900 1 900 color black } box\n"
                           "{ x (2*t - 0.5) ry (30*t) color orange } gasket\n" GASKET,
                           128, 96, (RendererDesc){0});
    play(&take, 14);
    CU_ASSERT(gain_of_history(&take) > 1);
    take_end(&take);
}

// The second lies flat, so its depth is the floor's, and the third is gone at once.
TEST(what_moves_leaves_no_trail_and_nor_does_its_shadow) {
    Take take = take_start(FLOOR "{ x (9*t - 4) y 1 color red } box\n"
                                 "{ x (3 - 7*t) z 3 y -0.49 s 2 0.02 2 color blue } box\n"
                                 "{ x (3 + 900*floor(t/0.45)) z -3 color lime } sphere",
                           192, 144, (RendererDesc){0});
    play(&take, 17);
    CU_ASSERT_EQUAL(marks_on_floor(&take), 0);
    take_end(&take);
}

TEST(a_cut_shows_nothing_of_the_view_before) {
    Take take = take_start(SPONGE, 96, 72, (RendererDesc){0});
    take_temporal(&take, 1);
    Picture fresh = take_keep(&take);
    Camera camera = take.shot.pose.camera;
    turn(&take, 30);
    take_temporal(&take, 6);
    take.shot.pose.camera = camera;
    CU_ASSERT(picture_shown(&fresh) > 0.1);
    CU_ASSERT(measure_psnr(take_temporal(&take, 1), &fresh) > 60);
    picture_finish(&fresh);
    take_end(&take);
}

TEST(shadows_follow_the_default_light_and_no_frame_waits_for_them) {
    Take take = take_start("set eye [0.5 7 9] set target [0.5 0 0.5] set fov 40 set fog 0\n"
                           "{ y -1 s 12 1 12 color grey } box { y 2 s 2 1 2 color red } box",
                           128, 96, (RendererDesc){0});
    take_temporal(&take, 1);
    for (int i = 0; i < 40; i++) {
        turn(&take, i < 32 ? 2 : 0);
        take_temporal(&take, 1);
        CU_ASSERT_EQUAL(take.stats.tree.waits, 0);
    }
    CU_ASSERT_EQUAL(marks_on_floor(&take), 0);
    take_end(&take);
}

static Vec3 mean_of_channels(const Picture *picture) {
    Vec3 sum = {0};
    for (size_t i = 0; i < picture_pixels(picture); i++)
        sum = vec_add(sum, (Vec3){picture->channels[CHANNEL_R][i], picture->channels[CHANNEL_B][i],
                                  picture->channels[CHANNEL_A][i]});
    return vec_scale(sum, 1 / (double)picture_pixels(picture));
}

TEST(translucent_panes_mix_as_in_a_settled_frame) {
    Take take =
        take_start("set eye [0.5 0.5 9] set target [0.5 0.5 0] set fov 5 set fog 0\n"
                   "set raytracer::shadows false set raytracer::phong [0.6 0 0]\n"
                   "{ z 1 s 5 5 0.01 color red a 0.3 } box { s 5 5 0.01 color blue a 0.5 } box",
                   48, 48, (RendererDesc){0});
    FrameDesc frame = {.channels = CHANNEL_BIT(CHANNEL_R) | CHANNEL_BIT(CHANNEL_B) |
                                   CHANNEL_BIT(CHANNEL_A)};
    Vec3 settled = mean_of_channels(take_draw(&take, frame));
    frame.mode = FRAME_LIVE;
    frame.temporal = true;
    for (int i = 0; i < 8; i++)
        take_draw(&take, frame);
    Vec3 live = mean_of_channels(&take.picture);
    CU_ASSERT_DOUBLE_EQUAL(live.z, 0.3 + 0.7 * 0.5, 0.01);
    CU_ASSERT_DOUBLE_EQUAL(live.x / settled.x, 1, 0.04);
    CU_ASSERT_DOUBLE_EQUAL(live.y / settled.y, 1, 0.04);
    take_end(&take);
}

// Of the mean, in levels of 255, since noise hides it in a single pixel.
static double lag_behind_settled(Take *take) {
    double accumulated = picture_mean(&take->picture);
    Picture live = take_keep(take);
    double lag = fabs(accumulated - picture_mean(take_settle(take, 16)));
    picture_finish(&take->picture);
    take->picture = live;
    return lag;
}

TEST(light_that_changes_a_little_each_frame_neither_cuts_nor_lags) {
    static const char *const LIGHTS[] = {"set exposure (-t)", "set fog distance (30*0.3^t)",
                                         ("set sun-color rgb(1,1-t/2,1-t) set fog 0.3 "
                                          "set background rgb(t/4,0,0)")};
    for (size_t i = 0; i < sizeof LIGHTS / sizeof *LIGHTS; i++) {
        char text[512];
        (void)snprintf(text, sizeof text, FLOOR "%s { y 2 s 5 } gasket\n" GASKET, LIGHTS[i]);
        Take take = take_start(text, 64, 48, (RendererDesc){0});
        take_temporal(&take, 16);
        double at_rest = lag_behind_settled(&take);
        for (int frame = 1; frame <= 24; frame++) {
            take.shot.pose.time = frame / 60.0;
            take_temporal(&take, 1);
        }
        CU_ASSERT(lag_behind_settled(&take) < at_rest + 2);
        CU_ASSERT(gain_of_history(&take) > 2);
        take_end(&take);
    }
}
