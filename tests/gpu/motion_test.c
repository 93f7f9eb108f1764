// Calls that change with time, and the particles that they shed.
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "core/grammar/parse.h"
#include "core/visibility/table/gpu_motion.h"
#include "core/visibility/table/records.h"
#include "tests/gpu/take.h"
#include "tests/unit/grammar/cases.h"

static const char EVERY_OPERATION[] =
    "set eye [0.5 2 11] set target [0.5 0.5 0.5]\n"
    "{ x (3*sin(t)) y (abs(cos(2*t))+1) rx (40*t) ry (25*t+90*rand) rz (t*t) } box\n"
    "{ x -4 y (sqrt(t+1)-2) s (1+sin(t)/2) 1 (min(t,1)+max(t/4,0.5)) } box\n"
    "{ x 4 y (1/(t+1)+(t/3)^2) matrix 1 (sin(t)) 0 0 1 0 (t/4) 0 1 reflect 1 (t) 0.3 } box\n"
    "1 * { y -3 x -3 } 5 * { x 1.3 rz (8*sin(t)) } 1 * { s 0.8 } box\n"
    "{ x (mod(t,2)-3) y (2+(t>1.5)*atan2(1,t)) rz (20*floor(t)+10*log(t+1)-tan(t/4)) } box\n";

TEST(moving_calls_are_where_the_reference_has_them) {
    Take take = take_start(EVERY_OPERATION, 160, 120, (RendererDesc){0});
    take.shot.shade = SHADE_DEPTH;
    take_live(&take, 3);
    for (int step = 1; step <= 4; step++) {
        take.shot.pose.time = 0.7 * step;
        take_live(&take, 1);
        CU_ASSERT(take_agreement(&take) >= 0.995);
        take_settle(&take, 1);
        CU_ASSERT(take_agreement(&take) >= 0.999);
    }
    take_end(&take);
}

static void expect_box_near(const char *call, double time, double x, double or_x) {
    g_autofree char *text = g_strconcat("set eye [2 0.5 9] set target [2 0.5 0]\n", call, NULL);
    Take take = take_start(text, 96, 64, (RendererDesc){0});
    take.shot.pose.time = time;
    const Picture *picture = take_settle(&take, 1);
    bool found = false;
    for (int i = 0; i < 2; i++) {
        const uint8_t *pixel = take_pixel_of(&take, (Vec3){(i ? x : or_x) + 0.5, 0.5, 1});
        found |= fabs(picture->depth[(pixel - picture->rgba) / 4] - 8.1) < 0.3;
    }
    CU_ASSERT(found);
    take_end(&take);
}

// In doubles 30 * 2.1 is 63, and in floats it is less.
TEST(an_object_at_a_jump_is_drawn_on_one_side_of_it) {
    expect_box_near("{ x (floor(t * 2.1) - 61) } box", 30, 1, 2);
}

TEST(a_value_past_the_range_of_floats_still_places_its_object) {
    expect_box_near("{ x (log(1 + exp(10 * t)) / 40) } box", 12, 3, 3);
    expect_box_near("{ x (-log(exp(-t)) / 50) } box", 150, 3, 3);
}

// A table of one call, between two rows whose bounds are the shader's own cube.
static float move_on_gpu(Passes *passes, const Grammar *grammar, double time) {
    TableRow rows[] = {{ROW_GROUP, {{-1, -1, -1}, {1, 1, 1}}, .body_count = 1},
                       {ROW_BOX, {{-1, -1, -1}, {1, 1, 1}}, .body_count = 0}};
    Motion motion = {AFFINE_IDENTITY, .step_count = 1, .base_tint = TINT_NONE, .grammar = grammar};
    Table table = {.rows = rows,
                   .bodies = &(TableBody){.call_count = 1},
                   .calls = &(TableCall){AFFINE_IDENTITY, 1, .tint = TINT_NONE, .moves = true},
                   .row_count = 2,
                   .body_count = 1,
                   .call_count = 1,
                   .motions = {&motion, &(MotionStep){MOTION_OPERATOR, 0, grammar},
                               &AFFINE_IDENTITY, 1, 1, 1, .timed = true}};
    GpuTable gpu;
    Error err = {0};
    CU_ASSERT_FATAL(gpu_table_init(&gpu, passes, &table, false, &err) &&
                    gpu_motion_upload(&gpu, &err));
    gpu_motion_run(&gpu, time);
    CU_ASSERT_FATAL(passes_check(passes, &err));
    vec4 x_axis_and_origin;
    buffer_read(&gpu.buffers[GPU_CALLS], 0, sizeof(vec4), &x_axis_and_origin);
    gpu_table_finish(&gpu);
    return x_axis_and_origin.w;
}

TEST(each_operation_is_right_in_the_shader) {
    Error err = {0};
    Context *context = context_create(CONTEXT_ANY_DEVICE, CONTEXT_DEBUG, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(context);
    for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
        g_autofree char *text = g_strdup_printf("{ x (%s) } box", c->text);
        Grammar *grammar = grammar_parse("a.es", text, strlen(text), NULL, &err);
        Passes *passes = passes_create(false, false, NULL);
        CU_ASSERT_FATAL(grammar && passes);
        double truth = g_ascii_strtod(c->value, NULL);
        double value = move_on_gpu(passes, grammar, c->t);
        bool right = fabs(value - truth) <= 3e-6 * fmax(fabs(truth), 1);
        if (!right)
            printf("%s at %g is %.9g\n", c->text, c->t, value);
        CU_ASSERT(right);
        passes_destroy(passes);
        grammar_destroy(grammar);
    }
    context_destroy(context);
}

TEST(colour_follows_the_time) {
    Take take = take_start("set eye [0.5 0.5 12] set target [0.5 0.5 0.5] set fov 10\n"
                           "{ hue (120*t) b (1-t/4) } box",
                           32, 32, (RendererDesc){0});
    for (int channel = 0; channel < 3; channel++) {
        take.shot.pose.time = channel;
        for (int live = 0; live < 2; live++) {
            live ? take_live(&take, 2) : take_settle(&take, 1);
            const uint8_t *pixel = take_pixel_of(&take, (Vec3){0.5, 0.5, 1});
            CU_ASSERT(pixel[channel] > 80);
            CU_ASSERT(pixel[(channel + 1) % 3] < 30 && pixel[(channel + 2) % 3] < 30);
        }
    }
    take_end(&take);
}

static Picture film_half_a_second(const char *text, bool particles) {
    Take take = take_start(text, 128, 96, (RendererDesc){.particles = particles});
    for (int frame = 0; frame < 15; frame++) {
        take.shot.pose.time = frame / 30.0;
        take.shot.pose.camera.eye.x += 0.05;
        take_live(&take, 1);
    }
    Picture last = take_keep(&take);
    take_end(&take);
    return last;
}

TEST(particles_trail_what_moves_repeatably_and_leave_depth_alone) {
    const char *text = "set eye [0 0.5 9] set target [0.5 0.5 0.5]\n"
                       "{ x (4*sin(2*t)-2) s 1.5 color orange } box  { y -3 s 9 1 1 } box";
    Picture plain = film_half_a_second(text, false);
    Picture shed = film_half_a_second(text, true);
    Picture again = film_half_a_second(text, true);
    CU_ASSERT_EQUAL(measure_change(&shed, &again), 0);
    CU_ASSERT(memcmp(plain.depth, shed.depth, picture_pixels(&plain) * sizeof(float)) == 0);
    size_t near_mover = 0;
    size_t near_still = 0;
    for (size_t i = 0; i < picture_pixels(&plain); i++) {
        bool changed = memcmp(&plain.rgba[4 * i], &shed.rgba[4 * i], 4) != 0;
        *(i / 128 < 68 ? &near_mover : &near_still) += changed;
    }
    CU_ASSERT(near_mover > 50);
    CU_ASSERT_EQUAL(near_still, 0);
    picture_finish(&plain);
    picture_finish(&shed);
    picture_finish(&again);
}

TEST(an_open_shutter_spreads_a_moving_box) {
    Take take = take_start("set eye [0.5 0.5 20] set target [0.5 0.5 0.5] set fov 15\n"
                           "{ x (4*t-2) s 1 2 0.01 } box",
                           96, 48, (RendererDesc){.transparent = true});
    Shot later[15];
    for (int i = 0; i < 15; i++) {
        later[i] = take.shot;
        later[i].pose.time = (i + 1) / 16.0;
    }
    take_draw(&take, (FrameDesc){.samples = 16, .later = later, .later_count = 15});
    // It is a quarter as wide as its way is long.
    CU_ASSERT(abs(take_pixel_of(&take, (Vec3){0.4, 0.5, 0.5})[3] - 64) <= 17);
    CU_ASSERT_EQUAL(take_pixel_of(&take, (Vec3){3.5, 0.5, 0.5})[3], 0);
    CU_ASSERT(picture_shown(&take.picture) > 0.01);
    take_end(&take);
}
