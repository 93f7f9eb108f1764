#include "core/base/math/box.h"
#include "core/engine/probe.h"
#include "tests/support/harness.h"
#include "tests/unit/engine/viewpoint.h"

static const double COARSE = 0.05;
static const Vec3 UP = {0, 1, 0};

// From the frame of the camera's address.
static ProbeRay ray_from(const Viewpoint *point, Vec3 origin, Vec3 direction) {
    Affine view;
    CU_ASSERT_FATAL(camera_view(&point->pose.camera, &view, &(Error){0}));
    return (ProbeRay){affine_point(&view, origin), vec_unit(affine_vector(&view, direction)), 0,
                      INFINITY};
}

static ProbeRay ray_up(const Viewpoint *point, double x, double z) {
    return ray_from(point, (Vec3){x, 0, z}, UP);
}

static double nearest(const Viewpoint *point, ProbeRay ray) {
    double distance;
    probe_nearest(&point->animated.table, &point->view, point->pose.time, COARSE, &ray, 1,
                  &distance);
    return distance;
}

static double light(const Viewpoint *point, ProbeRay ray) {
    double share;
    probe_light(&point->animated.table, &point->view, point->pose.time, COARSE, &ray, 1, &share);
    return share;
}

TEST(each_shape_is_met_at_its_surface) {
    Viewpoint point;
    viewpoint_start(&point, "{ y 3 } box { x 2 y 3 } sphere { x 4 y 3 } tube { x 6 y 3 } line\n"
                            "{ x 8 y 3 } dot { x 10 y 3 } triangle[0,0,0;1,0,0;0,0,1]");
    CU_ASSERT_DOUBLE_EQUAL(nearest(&point, ray_up(&point, 0.1, 0.9)), 3, 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(nearest(&point, ray_up(&point, 2.8, 0.5)), 3.1, 1e-6);
    CU_ASSERT(isinf(nearest(&point, ray_up(&point, 2.1, 0.1))));
    CU_ASSERT_DOUBLE_EQUAL(nearest(&point, ray_up(&point, 4.5, 0.5)), 3, 1e-6);
    CU_ASSERT(light(&point, ray_up(&point, 6.5, 0.5)) == 1);
    CU_ASSERT(light(&point, ray_up(&point, 8.5, 0.5)) == 1);
    CU_ASSERT_DOUBLE_EQUAL(nearest(&point, ray_up(&point, 10.2, 0.2)), 3, 1e-6);
    CU_ASSERT(isinf(nearest(&point, ray_up(&point, 10.8, 0.8))));
    viewpoint_finish(&point);
}

TEST(an_empty_scene_blocks_nothing) {
    Viewpoint point;
    viewpoint_start(&point, "nothing rule nothing { }");
    CU_ASSERT(light(&point, ray_up(&point, 0.5, 0.5)) == 1);
    viewpoint_finish(&point);
}

TEST(a_ray_is_blocked_where_it_starts_but_not_by_its_lamps_bulb) {
    Viewpoint point;
    viewpoint_start(&point, "{ y 3 } box { y 6 } box");
    ProbeRay ray = ray_up(&point, 0.5, 0.5);
    ray.start = 3.5;
    CU_ASSERT(nearest(&point, ray) == 3.5 && light(&point, ray) == 0);
    double seen;
    probe_visible(&point.animated.table, &point.view, 0, COARSE, &ray, 1, &seen);
    CU_ASSERT_DOUBLE_EQUAL(seen, 6, 1e-6);
    ray.start = 4.5;
    CU_ASSERT(light(&point, ray) == 0);
    ray.end = 5.5;
    CU_ASSERT(isinf(nearest(&point, ray)) && light(&point, ray) == 1);
    ray.end = 6.5;
    CU_ASSERT(light(&point, ray) == 1);
    ray.end = 7.5;
    CU_ASSERT(light(&point, ray) == 0);
    viewpoint_finish(&point);
}

TEST(translucent_solids_and_glass_let_light_through) {
    Viewpoint point;
    viewpoint_start(&point, "set material pane glass 1.5\n"
                            "{ y 3 a 0.5 } box { y 5 a 0.25 } sphere { x 2 y 3 } box::pane");
    CU_ASSERT_DOUBLE_EQUAL(light(&point, ray_up(&point, 0.5, 0.5)), 0.375, 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(light(&point, ray_up(&point, 2.5, 0.5)), 0.9, 1e-6);
    viewpoint_finish(&point);
}

TEST(a_call_is_met_where_it_is_at_the_time) {
    Viewpoint point;
    viewpoint_start(&point, "{ y (30 + t) } box { x 1 y 30 } box");
    point.pose.time = 2;
    viewpoint_move(&point, (Vec3){0, -900, 0}, (Vec3){0, -900, -1}, "");
    CU_ASSERT_DOUBLE_EQUAL(nearest(&point, ray_up(&point, 0.5, 0.5)), 32, 1e-5);
    viewpoint_finish(&point);
}

// Of the rays that rise through the unit square.
static double share_blocked(const char *text, double depth, double coarseness) {
    enum { SIDE = 40 };
    Viewpoint point;
    viewpoint_start(&point, text);
    viewpoint_move(&point, (Vec3){0, -depth, 0}, (Vec3){0, -depth, -1}, "");
    ProbeRay rays[SIDE * SIDE];
    double shares[SIDE * SIDE], blocked = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        rays[i] = ray_from(
            &point, (Vec3){(i + 0.5) / (SIDE * SIDE), -depth, fmod(i * 0.618034 + 0.01, 1)}, UP);
    probe_light(&point.animated.table, &point.view, 0, coarseness, rays, SIDE * SIDE, shares);
    for (int i = 0; i < SIDE * SIDE; i++)
        blocked += 1 - shares[i];
    viewpoint_finish(&point);
    return blocked / (SIDE * SIDE);
}

#define DUST(depth)                                                                                \
    "dust rule dust md " depth " > box { { s 0.4 x -0.75 z -0.75 } dust { s 0.4 x 0.75 z 0.75 } "  \
    "dust { s 0.4 x -0.75 z 0.75 y 0.75 } dust { s 0.4 x 0.75 z -0.75 y -0.75 } dust }"

TEST(a_rule_that_is_not_opened_is_as_sparse_as_its_objects) {
    // Each level covers 0.64 of the one above.
    CU_ASSERT(share_blocked(DUST("unlimited"), 1000, 0.1) < 0.04);
    CU_ASSERT_DOUBLE_EQUAL(share_blocked(DUST("4"), 1000, 0.1), pow(0.64, 4), 0.03);
    CU_ASSERT(share_blocked(SPONGE, 1000, 0.1) == 1);
}

TEST(size_limits_end_a_rule) {
    static const char RULE[] = "r rule r md unlimited { { s 0.5 1 1 x -0.5 } box "
                               "{ s 0.5 x 0.5 } r }";
    CU_ASSERT_DOUBLE_EQUAL(share_blocked(RULE, 1, 0), 2.0 / 3, 0.01);
    g_autofree char *limited = g_strconcat("set minsize 0.5 ", RULE, NULL);
    CU_ASSERT_DOUBLE_EQUAL(share_blocked(limited, 1, 0), 0.625, 0.01);
}

TEST(each_node_of_a_weighted_rule_makes_its_own_choice) {
    double blocked =
        share_blocked("32 * { x 1/32 } 32 * { z 1/32 } 1 * { x -33/64 z -33/64 s 1/32 } tile\n"
                      "rule tile w 3 { } rule tile w 1 md unlimited { box { s 0.5 } tile }",
                      1, 0);
    CU_ASSERT_DOUBLE_EQUAL(blocked, 0.25, 0.05);
}

// Each ray is in the bounds of billions of calls.
TEST(a_ray_through_endless_overlap_ends) {
    static const char CLOUD[] = "r rule r md unlimited { 8 * { ry 20 rx 9 } 1 * { s 0.9 } r "
                                "{ x 2 s 1e-3 } box }";
    double blocked = share_blocked(CLOUD, 1000, 0);
    CU_ASSERT(blocked >= 0 && blocked <= 1);
}

TEST(a_roof_shades_any_level_of_a_sponge) {
    static const int LEVELS[] = {0, 20, 300, 600, 800};
    g_autofree char *text = g_strconcat(SPONGE, "{ y 3 s 12 0.2 12 } box", NULL);
    Viewpoint point;
    viewpoint_start(&point, text);
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        g_autofree char *at = LEVELS[i] ? g_strdup_printf("0.19^%d", LEVELS[i]) : g_strdup("0");
        Vec3 eye = {2, 1.6, 3};
        viewpoint_move(&point, eye, (Vec3){1, 1, 1}, at);
        CU_ASSERT(light(&point, ray_from(&point, eye, (Vec3){0.2, 1, 0.3})) == 0);
        CU_ASSERT(light(&point, ray_from(&point, eye, (Vec3){1, 0.1, 0.3})) == 1);
        CU_ASSERT(light(&point, ray_from(&point, eye, (Vec3){-1.02, -0.61, -2.05})) == 0);
        double height = nearest(&point, ray_from(&point, eye, UP));
        CU_ASSERT(isfinite(height));
        if (LEVELS[i] > 0 && LEVELS[i] <= 600)
            CU_ASSERT_DOUBLE_EQUAL(height / pow(3, LEVELS[i]), 2.4, 1e-5);
    }
    viewpoint_finish(&point);
}
