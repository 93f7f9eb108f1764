#include "app/window/navigation.h"
#include "tests/support/harness.h"

TEST(time_follows_the_clock_but_does_not_leap_over_a_stall) {
    LoadedScene loaded = {.scene = scene_load("sway", &(SceneDesc){0}, &(Error){0})};
    Viewer viewer = {.loaded = &loaded};
    CU_ASSERT_PTR_NOT_NULL_FATAL(loaded.scene);
    navigation_advance(&viewer, &(Input){0}, 0.25);
    CU_ASSERT_EQUAL(viewer.shot.pose.time, 0.25);
    navigation_advance(&viewer, &(Input){0}, 30);
    CU_ASSERT_EQUAL(viewer.shot.pose.time, 0.75);
    scene_destroy(loaded.scene);
}
