#include "app/window/controls/flight.h"
#include "tests/support/harness.h"

// The wall is the plane z = 1, and the eye faces it.
static Flight before_a_wall(double distance) {
    return flight_create((Camera){{0, 0, 1 + distance}, {0, 0, 1}, {0, 1, 0}, {0}});
}

static Vec3 fly(double distance, Vec3 thrust, double seconds, int fps) {
    Flight flight = before_a_wall(distance);
    for (int frame = 0; frame < seconds * fps; frame++) {
        double gap = flight.camera.eye.z - 1;
        flight_observe(&flight, gap, 1.0 / fps);
        flight_steer(&flight, &(Steering){.thrust = thrust}, thrust.z > 0 ? gap : INFINITY,
                     1.0 / fps);
    }
    return vec_sub(flight.camera.eye, (Vec3){0, 0, 1});
}

TEST(flight_covers_the_same_ground_at_any_frame_rate) {
    const Vec3 thrusts[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0.6, 0, 0.8}};
    for (int i = 0; i < 4; i++) {
        Vec3 slow = fly(4, thrusts[i], 2, 5);
        Vec3 fast = fly(4, thrusts[i], 2, 240);
        CU_ASSERT(vec_length(vec_sub(slow, fast)) < 1e-9);
        CU_ASSERT(vec_length(vec_sub(slow, (Vec3){0, 0, 4})) > 3);
    }
}

TEST(speed_follows_the_distance_to_the_wall) {
    CU_ASSERT_DOUBLE_EQUAL(fly(1000, (Vec3){0, 0, 1}, 1, 60).z, 1000 * exp(-1.5), 1e-6);
    CU_ASSERT_DOUBLE_EQUAL(fly(0.01, (Vec3){0, 0, 1}, 1, 60).z, 0.01 * exp(-1.5), 1e-9);
}

TEST(holding_forward_stops_short_of_a_wall_and_can_back_away) {
    double gap = fly(4, (Vec3){0, 0, 3}, 600, 2).z;
    CU_ASSERT(gap > 1e-5 && gap < 1e-4);
    CU_ASSERT(fly(gap, (Vec3){0, 0, -1}, 10, 60).z > 1);
}

TEST(a_frame_with_holes_does_not_speed_the_eye_through_a_wall) {
    Flight flight = before_a_wall(0.1);
    flight_observe(&flight, 50, 1.0 / 60);
    flight_steer(&flight, &(Steering){.thrust = {0, 0, 1}}, INFINITY, 1.0 / 60);
    CU_ASSERT(flight.camera.eye.z > 1.09);
}

static Vec3 in_view(const Flight *flight, Vec3 point) {
    Vec3 arm = vec_sub(point, flight->camera.eye);
    return (Vec3){vec_dot(arm, flight_direction(flight, (Vec3){1, 0, 0})),
                  vec_dot(arm, flight_direction(flight, (Vec3){0, 1, 0})),
                  vec_dot(arm, flight_direction(flight, (Vec3){0, 0, 1}))};
}

TEST(orbit_and_zoom_keep_their_point_under_the_cursor) {
    Flight flight = before_a_wall(4);
    Vec3 pivot = {1, 0.5, 1};
    Vec3 seen = in_view(&flight, pivot);
    flight_orbit(&flight, pivot, 0.7, -0.4);
    CU_ASSERT(flight.camera.eye.x < -1 && flight.camera.eye.y > 1);
    CU_ASSERT(vec_length(vec_sub(in_view(&flight, pivot), seen)) < 1e-12);
    flight_zoom(&flight, vec_unit(seen), vec_length(seen), 10);
    CU_ASSERT(vec_length(vec_sub(in_view(&flight, pivot), vec_scale(seen, exp(-1.5)))) < 1e-12);
}

// The spot is a tenth off the centre. As an anchor would, the frame follows it down.
TEST(scrolling_off_centre_keeps_the_target_on_the_wall_for_a_thousand_levels) {
    Flight flight = before_a_wall(1);
    Camera *camera = &flight.camera;
    camera->target.z = 0.5;
    Vec3 spot = vec_unit((Vec3){0.1, 0, 1});
    for (int level = 0; level < 1000; level++) {
        double gap = camera->eye.z - 1;
        flight_zoom(&flight, spot, gap / spot.z, log(3) / 0.15);
        CU_ASSERT_DOUBLE_EQUAL(camera->eye.z - 1, gap / 3, 1e-9);
        CU_ASSERT_DOUBLE_EQUAL(camera->target.z, 1, 1e-9);
        Vec3 *points[] = {&camera->eye, &camera->target};
        for (int i = 0; i < 2; i++)
            *points[i] = (Vec3){0, 0, 1 + 3 * (points[i]->z - 1)};
    }
}

TEST(scrolling_through_a_hole_does_not_stall_at_the_target) {
    Flight flight = before_a_wall(1);
    for (int notch = 0; notch < 30; notch++) {
        flight_observe(&flight, 1, INFINITY);
        flight_zoom(&flight, (Vec3){0, 0, 1}, INFINITY, 1);
    }
    CU_ASSERT_DOUBLE_EQUAL(flight.camera.eye.z, 2 + 30 * expm1(-0.15), 1e-9);
}

TEST(looking_up_stops_before_the_pole) {
    Flight flight = before_a_wall(4);
    flight_look(&flight, 0, 100);
    Vec3 forward = flight_direction(&flight, (Vec3){0, 0, 1});
    CU_ASSERT(forward.y > 0.999 && forward.z < 0);
}
