// Calls that each node works out with its own `rand`. The truth is the exact route.
#include <stdlib.h>

#include "tests/gpu/take.h"
#include "tests/unit/scene/crowd.h"

enum { WIDTH = 120, HEIGHT = 80 };
static const double TIME = 1.75;

static Take take_crowd(const char *time, EngineKind engine) {
    // Each statement has a layer of its own.
    g_autoptr(GString) calls = g_string_new("");
    for (int i = 0; i < CROWD_CALL_COUNT; i++)
        g_string_append_printf(calls, "1 * { x %g y %d } %s\n", i % 2 * 0.9, -i, CROWD_CALLS[i]);
    g_autofree char *text = crowd_text(calls->str, time);
    Take take = take_start(text, WIDTH, HEIGHT, (RendererDesc){.engine = engine});
    take.shot.shade = SHADE_COLOR;
    return take;
}

static double share_alike(const Picture *one, const Picture *other) {
    double alike = 0;
    for (size_t i = 0; i < picture_pixels(one); i++) {
        bool same = one->depth[i] == other->depth[i] ||
                    fabsf(one->depth[i] - other->depth[i]) < 1e-3F * one->depth[i];
        for (size_t k = 4 * i; k < 4 * i + 3; k++)
            same &= abs(one->rgba[k] - other->rgba[k]) <= 3;
        alike += same;
    }
    return alike / (double)picture_pixels(one);
}

TEST(both_engines_draw_a_crowd_as_the_exact_route_has_it) {
    Take take = take_crowd("1.75", ENGINE_REFERENCE);
    take_settle(&take, 1);
    Picture exact = take_keep(&take);
    take_end(&take);
    CU_ASSERT(picture_shown(&exact) > 0.5);

    take = take_crowd("t", ENGINE_REFERENCE);
    take.shot.pose.time = TIME;
    CU_ASSERT(share_alike(&exact, take_settle(&take, 1)) > 0.99);
    take_restart(&take, (RendererDesc){0});
    CU_ASSERT(share_alike(&exact, take_settle(&take, 1)) > 0.99);
    // The stored nodes have to follow.
    take.shot.pose.time = TIME - 0.25;
    take_live(&take, 4);
    take.shot.pose.time = TIME;
    take_live(&take, 1);
    CU_ASSERT(take_agreement(&take) > 0.98);
    CU_ASSERT(share_alike(&exact, take_live(&take, 3)) > 0.98);
    take_end(&take);
    picture_finish(&exact);
}

TEST(a_deep_address_finds_the_box_that_rand_placed_there) {
    Take take = take_start("set at 0.1^50\nset eye [0.5 0.5 1.4] set target [0.5 0.5 1]\n"
                           "r rule r md unlimited { box 2 * { rz 180 } "
                           "1 * { x (1 + rand) rx (40*rand2) s (0.2 + 0.1*rand3) } r }",
                           32, 32, (RendererDesc){0});
    CU_ASSERT_DOUBLE_EQUAL(take_settle(&take, 1)->depth[16 * 32 + 16], 0.4, 1e-3);
    take.shot.pose.camera.eye.z = 6;
    take_settle(&take, 1);
    CU_ASSERT(take_agreement(&take) > 0.99);
    take_end(&take);
}

TEST(live_frames_leave_out_what_rand_hides_and_what_shrinks_past_minsize) {
    Picture pictures[2];
    for (int moving = 0; moving < 2; moving++) {
        g_autofree char *crowd = crowd_text("{ a (rand < 0.5) } box { y 1 a (rand2 > 0.7) } part "
                                            "{ x 1 s (0.1 + rand * (0.6 + 0.4*cos(T))) } part",
                                            moving ? "t" : "1.75");
        g_autofree char *text = g_strconcat(crowd, " rule part { sphere } set minsize 0.7", NULL);
        Take take = take_start(text, WIDTH, HEIGHT, (RendererDesc){0});
        take.shot.shade = SHADE_COLOR;
        take_live(&take, 4);
        take.shot.pose.time = TIME;
        take_live(&take, 3);
        pictures[moving] = take_keep(&take);
        take_end(&take);
    }
    CU_ASSERT(picture_shown(&pictures[0]) > 0.2);
    CU_ASSERT(share_alike(&pictures[0], &pictures[1]) > 0.98);
    picture_finish(&pictures[0]);
    picture_finish(&pictures[1]);
}

TEST(a_colour_that_a_beat_draws_reaches_the_gpu) {
    g_autofree char *crowd = crowd_text("1 * { color random } 1 * { b (0.5 + rand/2) } box", "t");
    for (int synced = 0; synced < 2; synced++) {
        g_autofree char *text = g_strconcat(crowd, synced ? " set syncrandom true" : "", NULL);
        Take take = take_start(text, WIDTH, HEIGHT, (RendererDesc){.engine = ENGINE_REFERENCE});
        take.shot.shade = SHADE_COLOR;
        take_settle(&take, 1);
        Picture wanted = take_keep(&take);
        take_restart(&take, (RendererDesc){0});
        CU_ASSERT(picture_shown(&wanted) > 0.2);
        CU_ASSERT(share_alike(&wanted, take_settle(&take, 1)) > 0.99);
        picture_finish(&wanted);
        take_end(&take);
    }
}
