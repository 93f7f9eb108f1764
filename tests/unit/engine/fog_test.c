#include "core/engine/fog.h"
#include "tests/support/harness.h"
#include "tests/unit/engine/viewpoint.h"

#define FLOOR "{ y -1 s 900 1 900 } box "
#define GROVE FLOOR "24 * { ry 15 } 1 * { x 30 y 4 s 4 10 4 } sphere "

static double settled(const Viewpoint *point) {
    return fog_unit(&point->animated.table, &point->view, &point->pose);
}

static double live(FogTracker *tracker, const Viewpoint *point) {
    return fog_follow(tracker, &point->animated.table, &point->view, &point->pose);
}

static void look(Viewpoint *point, Vec3 eye, Vec3 way) {
    viewpoint_move(point, eye, vec_add(eye, way), "");
}

static double unit_in(const char *text, Vec3 eye, Vec3 way) {
    Viewpoint point;
    viewpoint_start(&point, text);
    look(&point, eye, way);
    double unit = settled(&point);
    viewpoint_finish(&point);
    return unit;
}

TEST(the_unit_is_the_distance_to_a_far_target) {
    CU_ASSERT(unit_in(GROVE, (Vec3){0, 1, 0}, (Vec3){0, 0, -30}) == 30);
    CU_ASSERT(unit_in("nothing rule nothing { }", (Vec3){0, 1, 0}, (Vec3){0, 0, -3}) == 3);
}

TEST(a_target_that_is_a_mere_direction_hides_nothing) {
    Vec3 ahead = {0, 0, -1};
    CU_ASSERT_DOUBLE_EQUAL(unit_in("box", (Vec3){0.5, 0.5, 5001}, ahead), 5000, 1e-3);
    CU_ASSERT_DOUBLE_EQUAL(unit_in("box { z 9000 } box", (Vec3){0.5, 0.5, 3001}, ahead), 3000,
                           1e-3);
    CU_ASSERT_DOUBLE_EQUAL(unit_in("{ s 1e7 1 1e7 } box", (Vec3){0, 3001, 0}, ahead), 12000, 2000);
}

TEST(turning_does_not_change_the_unit) {
    Vec3 eye = {3, 1, 2};
    double unit = unit_in(GROVE, eye, (Vec3){0, 0, -1});
    CU_ASSERT(unit > 4);
    CU_ASSERT_DOUBLE_EQUAL(unit_in(GROVE, eye, (Vec3){0.6, 0.8, 0}), unit, 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(unit_in(GROVE, eye, (Vec3){0, -0.8, 0.6}), unit, 1e-6);
}

TEST(a_near_roof_or_wall_hardly_lowers_the_unit) {
    Vec3 eye = {0, 1, 0}, way = {0, 0, -1};
    double open = unit_in(GROVE, eye, way);
    CU_ASSERT(unit_in(GROVE "{ y 1.2 s 6 0.1 6 } box", eye, way) > 0.85 * open);
    CU_ASSERT(unit_in(GROVE "{ s 0.1 20 20 } box", eye, way) > 0.75 * open);
}

TEST(a_solid_that_holds_the_eye_is_not_counted) {
    Vec3 eye = {0.5, 1, 0.5}, way = {0, 0, -1};
    CU_ASSERT_DOUBLE_EQUAL(unit_in(GROVE "{ y 0.5 } box", eye, way), unit_in(GROVE, eye, way),
                           1e-6);
}

TEST(the_unit_is_the_same_at_any_level_and_address) {
    Viewpoint point;
    viewpoint_start(&point, SPONGE);
    Vec3 eye = {2, 1.6, 3}, target = {1.9, 1.54, 2.8};
    viewpoint_move(&point, eye, target, "0.19^20");
    double unit = settled(&point);
    viewpoint_move(&point, eye, target, "0.19^600");
    CU_ASSERT_DOUBLE_EQUAL(settled(&point) / unit, 1, 0.01);

    unit = settled(&point);
    FogTracker tracker = {0};
    live(&tracker, &point);
    viewpoint_move(&point, vec_sub(vec_scale(eye, 3), (Vec3){2, 2, 2}),
                   vec_sub(vec_scale(target, 3), (Vec3){2, 2, 2}), "0.19^601");
    CU_ASSERT(!point.view.cut);
    CU_ASSERT_DOUBLE_EQUAL(settled(&point) / unit, 3, 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(live(&tracker, &point) / unit, 3, 1e-6);
    viewpoint_finish(&point);
}

TEST(live_frames_follow_smoothly_and_come_to_the_settled_unit) {
    Viewpoint point;
    viewpoint_start(&point, GROVE "{ x -5 y 1.5 s 10 0.1 20 } box");
    FogTracker tracker = {0};
    double last = 0;
    Vec3 eye = {-4, 1, 0}, way = {0, 0, -1};
    for (int frame = 0; frame < 160; frame++) {
        eye.x += 0.05;
        look(&point, eye, way);
        double unit = live(&tracker, &point);
        CU_ASSERT_DOUBLE_EQUAL(unit / settled(&point), 1, frame ? 0.15 : 0);
        CU_ASSERT(frame == 0 || fabs(unit / last - 1) < 0.04);
        last = unit;
    }
    for (int frame = 0; frame < 16; frame++) {
        look(&point, eye, way);
        last = live(&tracker, &point);
    }
    CU_ASSERT(last == settled(&point) && tracker.stale == 0);
    look(&point, (Vec3){0, 1e5, 0}, way);
    CU_ASSERT(point.view.cut && live(&tracker, &point) == settled(&point));
    viewpoint_finish(&point);
}

TEST(live_frames_keep_up_with_a_dive) {
    Viewpoint point;
    viewpoint_start(&point, SPONGE);
    FogTracker tracker = {0};
    for (int frame = 0; frame < 60; frame++) {
        Vec3 way = vec_scale((Vec3){-1, -0.6, -2}, pow(3, -frame / 20.0));
        viewpoint_move(&point, vec_sub((Vec3){1, 1, 1}, way), (Vec3){1, 1, 1}, "0.19^30");
        CU_ASSERT_DOUBLE_EQUAL(live(&tracker, &point) / settled(&point), 1, 0.1);
    }
    viewpoint_finish(&point);
}

TEST(live_frames_follow_a_scene_that_moves_past_a_still_camera) {
    Viewpoint point;
    viewpoint_start(&point, "{ y (-1 - t) s 900 1 900 } box");
    FogTracker tracker = {0};
    look(&point, (Vec3){0, 1, 0}, (Vec3){0, 0, -3});
    double before = live(&tracker, &point), after = 0;
    point.pose.time = 1;
    for (int frame = 0; frame < 16; frame++) {
        look(&point, (Vec3){0, 1, 0}, (Vec3){0, 0, -3});
        after = live(&tracker, &point);
    }
    CU_ASSERT(after > 1.5 * before && after == settled(&point));
    viewpoint_finish(&point);
}
