// What a frame costs and reports, and how it copes when its room runs out.
#include <glad/gl.h>
#include <string.h>

#include "core/visibility/fault.h"
#include "tests/gpu/take.h"

// It moves, and has both points and primitives, so its frames take every pass.
static const char SWAYING[] = "set eye [2 2 3] set target [0.5 0.5 0.5]\n"
                              "{ y -1 s 9 1 9 } box  { ry (40 * t) } r\n"
                              "rule r md unlimited { { s 0.3 } sphere\n"
                              "  4 * { ry 90 } 1 * { x 0.4 y 0.2 rz (10 * sin(t)) s 0.5 } r }";

static void fly(Take *take, int frames) {
    for (int i = 0; i < frames; i++) {
        take->shot.pose.time += 1.0 / 60;
        take->shot.pose.camera.eye.x += 0.01;
        take_live(take, 1);
    }
}

TEST(a_live_frame_has_few_dispatches_and_never_waits) {
    Take take = take_start(SWAYING, 128, 96, (RendererDesc){0});
    for (int frame = 0; frame < 6; frame++) {
        fly(&take, 1);
        CU_ASSERT(take.stats.tree.dispatches > 20 && take.stats.tree.dispatches <= 30);
        CU_ASSERT_EQUAL(take.stats.tree.waits, 0);
    }
    CU_ASSERT(take_agreement(&take) >= 0.99);
    take_settle(&take, 1);
    CU_ASSERT(take.stats.tree.waits > 0);
    take_end(&take);
}

TEST(a_window_gets_the_figures_of_the_frame_before) {
    Error err = {0};
    Take take = take_start(SPONGE, 128, 96, (RendererDesc){0});
    take_live(&take, 1);
    uint64_t first = take.stats.tree.children;
    take_restart(&take, (RendererDesc){0});
    FrameDesc frame = {.mode = FRAME_LIVE, .shot = take.shot, .on_screen = true};
    for (int i = 0; i < 2; i++) {
        CU_ASSERT_FATAL(renderer_begin(take.renderer, &frame, &err) &&
                        renderer_step(take.renderer, &take.stats, &err));
        CU_ASSERT_EQUAL(take.stats.tree.children, i ? first : 0);
    }
    take_end(&take);
}

TEST(the_first_frame_is_finished_by_rays_and_later_ones_by_the_tree) {
    Take take = take_start(SPONGE, 320, 180, (RendererDesc){0});
    take_live(&take, 1);
    CU_ASSERT(take.stats.tree.traced > 1000);
    CU_ASSERT(take_agreement(&take) >= 0.99);
    take_live(&take, 7);
    CU_ASSERT_EQUAL(take.stats.tree.traced, 0);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

TEST(every_node_is_held_somewhere_and_each_move_down_was_a_collision) {
    Take take = take_start(SWAYING, 256, 192, (RendererDesc){.slots = 4096});
    take_live(&take, 12);
    const TreeStats *tree = &take.stats.tree;
    uint64_t held = 0, least_collisions = 0;
    for (uint64_t shelf = 0; shelf < TREE_SHELVES; shelf++) {
        CU_ASSERT(tree->held[shelf] > 0);
        held += tree->held[shelf];
        least_collisions += 2 * shelf * tree->held[shelf]; // two probes at each
    }
    CU_ASSERT(held <= tree->nodes && held + tree->dropped > tree->nodes * 0.9);
    CU_ASSERT(tree->collisions >= least_collisions);
    take_restart(&take, (RendererDesc){.slots = 4096, .faults = FAULT_NO_LEVELS});
    take_live(&take, 12);
    CU_ASSERT(tree->held[1] + tree->held[2] + tree->held[3] == 0 && tree->held[4] > 0);
    take_end(&take);
}

TEST(later_samples_start_from_the_nodes_of_the_first) {
    Take take = take_start(SWAYING, 160, 120, (RendererDesc){0});
    take.shot.shade = SHADE_COLOR;
    take_settle(&take, 2);
    uint32_t for_two = take.stats.tree.waits;
    take_settle(&take, 16);
    CU_ASSERT(take.stats.tree.waits < for_two + 14 * 3);
    take_end(&take);
}

// Each has one of 128 ranks, so dozens are exactly as near at every pixel.
TEST(more_ties_than_their_list_holds_still_have_one_winner) {
    Take take = take_start("set eye [0.5 0.5 3] set target [0.5 0.5 0] set fov 10 set shade color\n"
                           "3000 * { hue 0.1 } box",
                           96, 96, (RendererDesc){0});
    const Picture *picture = take_settle(&take, 1);
    size_t others = 0;
    for (size_t i = 0; i < picture_pixels(picture); i++)
        others += memcmp(picture->rgba, &picture->rgba[4 * i], 4) != 0;
    CU_ASSERT_EQUAL(others, 0);
    CU_ASSERT(picture_shown(picture) == 1);
    take_end(&take);
}

// A driver that refuses every buffer above a size.
static PFNGLBUFFERDATAPROC real_buffer_data;
static PFNGLGETERRORPROC real_get_error;
static bool refused;

static void GLAD_API_PTR buffer_data_up_to_4_mib(GLenum target, GLsizeiptr size, const void *data,
                                                 GLenum usage) {
    refused = size > 4 << 20;
    if (!refused)
        real_buffer_data(target, size, data, usage);
}

static GLenum GLAD_API_PTR get_refusal(void) {
    GLenum code = refused ? GL_OUT_OF_MEMORY : real_get_error();
    refused = false;
    return code;
}

TEST(a_failed_allocation_tries_a_smaller_store) {
    Take take = take_start(SPONGE, 128, 96, (RendererDesc){.slots = 1 << 18});
    real_buffer_data = glad_glBufferData;
    real_get_error = glad_glGetError;
    glad_glBufferData = buffer_data_up_to_4_mib;
    glad_glGetError = get_refusal;
    take_live(&take, 4);
    glad_glBufferData = real_buffer_data;
    glad_glGetError = real_get_error;
    CU_ASSERT(take.stats.tree.slots >= 1 << 13 && take.stats.tree.slots <= 1 << 14);
    CU_ASSERT(take_agreement(&take) >= 0.999);
    take_end(&take);
}

TEST(the_default_store_for_full_hd_keeps_to_its_budget) {
    Take take = take_start(SWAYING, 1920, 1080, (RendererDesc){0});
    take.shot.pose.camera.target.y = 50; // at the empty sky, which is quick
    fly(&take, 2);
    CU_ASSERT(take.stats.tree.gpu_bytes > 100e6 && take.stats.tree.gpu_bytes <= 600e6);
    take_end(&take);
}

// A batch has places for points that a leaf does not fill, and the flat box of a triangle in one of
// them must not come out as a hit at the eye.
TEST(points_beside_triangles_keep_their_distance) {
    Take take = take_start("set fog distance 10 set background white set raytracer::shadows false\n"
                           "set eye [0 300 1500] set target [0 0 0] set fov 6\n"
                           "{ x -60 z -60 color black } 8 * { x 13 } 8 * { z 13 } 1 * { ry 33 rx "
                           "50 s (4 + t) } spray\n"
                           "rule spray md 6 { triangle[0,0,0;1,0,0;0,1,0]\n"
                           "    { y 1 rz 30 s 0.7 } spray { y 1 rx 30 s 0.6 } spray }",
                           128, 96, (RendererDesc){0});
    const Picture *picture = take_settle(&take, 16);
    CU_ASSERT(picture_shown(picture) > 0.01);
    CU_ASSERT_EQUAL(picture_mean(picture), 255);
    take_end(&take);
}
