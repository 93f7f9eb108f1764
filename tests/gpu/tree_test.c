// The store, the traversal and the shapes.
#include "tests/gpu/take.h"

static const char EVERY_SHAPE[] =
    "set eye [0.7 1.1 0.4] set target [3 0.8 2]\n"
    "{ y -1 s 600 0.1 600 } box\n"
    "12 * { ry 30 } ring\n"
    "rule ring {\n"
    "  { x 3 rz 20 s 1 0.4 0.7 rx 30 fx } box  { x 4 y 1.5 s 0.9 } sphere\n"
    "  { x 2.5 y 2 rx 25 } grid  { x 2 y 1 ry 40 } line  { x 1.5 y 0.7 } dot\n"
    "  { x 5 y 2 ry 60 } triangle[0,0,0;2,0.3,0;0.5,2,1]\n"
    "}\n";

TEST(every_shape_is_exact_in_every_lens) {
    Take take = take_start(EVERY_SHAPE, 160, 120, (RendererDesc){0});
    take.shot.shade = SHADE_DEPTH;
    for (LensKind kind = 0; kind < LENS_KINDS; kind++) {
        take.shot.lens.kind = kind;
        take.shot.lens.fov = kind == LENS_DOME ? 210 : 70;
        take_settle(&take, 1);
        CU_ASSERT(take_agreement(&take) >= 0.999);
    }
    take.shot.lens.kind = LENS_PERSPECTIVE;
    take_live(&take, 3);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

// Its leaves have from one to five of them, so most batches have places to spare.
TEST(small_triangles_and_spheres_are_exact) {
    Take take = take_start("set shade depth 12 * { x 1 } 12 * { y 1 } 1 * { s 0.6 } tuft\n"
                           "rule tuft { 5 * { rz 70 ry 20 } triangle[0,0,0;1,0,0;0,0.5,0.3] }\n"
                           "rule tuft { triangle[0,0,0;1,0,0;0,1,0] { z 0.5 s 0.4 } sphere }",
                           96, 96, (RendererDesc){0});
    take_settle(&take, 1);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_live(&take, 4);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

TEST(settled_bytes_depend_on_neither_the_store_nor_earlier_frames) {
    Take take = take_start(SPONGE, 128, 96, (RendererDesc){0});
    take_settle(&take, 2);
    Picture first = take_keep(&take);
    CU_ASSERT(picture_shown(&first) > 0.2);
    take_restart(&take, (RendererDesc){.slots = TREE_MIN_SLOTS});
    Shot shot = take.shot;
    take.shot.pose.camera.eye.x += 1;
    take_live(&take, 2);
    take_settle(&take, 1);
    take.shot = shot;
    CU_ASSERT_EQUAL(measure_change(take_settle(&take, 2), &first), 0);
    picture_finish(&first);
    take_end(&take);
}

TEST(faces_in_one_plane_do_not_speckle) {
    Take take =
        take_start("set eye [0.9 0.7 4] set target [0.5 0.5 0.5] set fov 20\n"
                   "{ x 0.11 s 9 7 1 color red } box  { y -0.3 rz 17 s 8 8 1 color blue } box",
                   96, 96, (RendererDesc){0});
    const Picture *picture = take_settle(&take, 1);
    size_t red = 0;
    size_t blue = 0;
    for (size_t i = 0; i < picture_pixels(picture); i++) {
        int lead = picture->rgba[4 * i] - picture->rgba[4 * i + 2];
        red += lead > 60;
        blue += lead < -60;
    }
    CU_ASSERT(blue == picture_pixels(picture) || red == picture_pixels(picture));
    take_end(&take);
}

TEST(a_solid_around_the_eye_is_not_drawn) {
    Take take = take_start("set eye [0.5 0.5 0.5] set target [0.5 0.5 9]\n"
                           "{ s 4 } box  { s 5 } sphere  { z 9 s 2 } box",
                           33, 33, (RendererDesc){0});
    CU_ASSERT_DOUBLE_EQUAL(take_settle(&take, 1)->depth[16 * 33 + 16], 8, 1e-5);
    CU_ASSERT(picture_shown(&take.picture) > 0.02);
    take_end(&take);
}

// Each plate is larger than the nearer ones before it, so none hides another whole.
TEST(hundreds_of_layers_settle_in_the_smallest_store) {
    Take take = take_start("set eye [0.5 0.5 -3] set target [0.5 0.5 0] set shade depth\n"
                           "600 * { z 0.01 rz 7 s 1.003 1.003 1 } 1 * { s 1 1 0.001 } box",
                           96, 96, (RendererDesc){.slots = TREE_MIN_SLOTS});
    take_settle(&take, 1);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

TEST(a_scene_with_no_end_uses_up_the_limit_once_for_all_samples) {
    Take take = take_start("set raytracer::shadows false r rule r md 200 > box {\n"
                           "  { x 1 rz 27 s 0.9 } r { y 1 rx 31 s 0.9 } r }",
                           48, 48, (RendererDesc){0});
    take_draw(&take, (FrameDesc){.samples = 4});
    CU_ASSERT_FALSE(take.stats.settled);
    // 25 million for the sweep, and three times as many tests for the walk.
    CU_ASSERT(take.stats.tree.children < 120000000);
    CU_ASSERT(picture_mean(&take.picture) > 2); // the hurried samples still draw something
    take_end(&take);
}

TEST(size_limits_and_choices_match_the_reference) {
    Take take =
        take_start("set maxobjects unlimited set minsize 0.004 set shade depth\n"
                   "r rule r w 3 { { x 0.5 rz 30 s 0.7 } r { y 0.5 rx 40 s 0.6 0.7 0.65 } r\n"
                   "  { z 0.5 s 0.6 } r { z -0.5 s 0.5 } r { s 0.3 } box }\n"
                   "rule r { { x -0.5 ry 50 s 0.7 } r { y -0.5 s 0.7 } r { s 0.2 } box }",
                   128, 96, (RendererDesc){0});
    CU_ASSERT_NOT_EQUAL(take.scene->summary.route, ROUTE_EXACT);
    take_settle(&take, 1);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

TEST(a_still_picture_only_improves_in_a_tight_store) {
    Take take = take_start(SPONGE, 640, 360, (RendererDesc){.slots = TREE_MIN_SLOTS});
    take_live(&take, 6);
    CU_ASSERT(take.stats.tree.dropped > 0);
    for (int frame = 0; frame < 6; frame++) {
        Picture before = take_keep(&take);
        const Picture *after = take_live(&take, 1);
        size_t farther = 0;
        for (size_t i = 0; i < picture_pixels(after); i++)
            farther += after->depth[i] > before.depth[i] * 1.0001F;
        CU_ASSERT_EQUAL(farther, 0);
        picture_finish(&before);
    }
    CU_ASSERT(picture_shown(&take.picture) > 0.1);
    take_end(&take);
}

TEST(the_tree_is_kept_when_the_picture_shrinks) {
    Take take = take_start(SPONGE, 192, 108, (RendererDesc){0});
    take_live(&take, 8);
    CU_ASSERT_EQUAL(take.stats.tree.pending, 0);
    take.picture.width = take.shot.lens.width = 176;
    take.picture.height = take.shot.lens.height = 99;
    take_live(&take, 1);
    CU_ASSERT(take_agreement(&take) >= 0.98);
    take_end(&take);
}

TEST(refining_ends_with_the_depths_of_a_settled_picture) {
    Error err = {0};
    Take take = take_start(SPONGE, 64, 48, (RendererDesc){0});
    float depth = take_settle(&take, 3)->depth[24 * 64 + 30];
    take_live(&take, 1);
    FrameDesc frame = {.shot = take.shot, .samples = 3, .on_screen = true};
    CU_ASSERT_FATAL(renderer_begin(take.renderer, &frame, &err));
    while (renderer_in_progress(take.renderer))
        CU_ASSERT_FATAL(renderer_step(take.renderer, &take.stats, &err));
    CU_ASSERT(take.stats.settled);
    CU_ASSERT(isfinite(depth) && picture_shown(&take.picture) > 0.2);
    CU_ASSERT_EQUAL(renderer_depth_at(take.renderer, 30, 24), depth);
    take_end(&take);
}
