#include "app/window/controls/input.h"
#include "tests/support/harness.h"

static GLFWgamepadstate resting_gamepad(void) {
    return (GLFWgamepadstate){.axes = {0.1F, -0.1F, 0.05F, 0, -1, -1}};
}

TEST(a_gamepad_at_rest_asks_for_nothing) {
    Input input = {0};
    GLFWgamepadstate pad = resting_gamepad();
    input_add_gamepad(&input, &pad, &pad);
    CU_ASSERT(vec_length(input.steering.thrust) == 0 && input.steering.yaw == 0);
    CU_ASSERT_EQUAL(input.press_count, 0);
}

TEST(a_gamepad_flies_turns_and_presses_once) {
    Input input = {0};
    GLFWgamepadstate before = resting_gamepad();
    GLFWgamepadstate now = before;
    now.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -1;
    now.axes[GLFW_GAMEPAD_AXIS_RIGHT_X] = 1;
    now.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    now.buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
    input_add_gamepad(&input, &before, &now);
    CU_ASSERT(input.steering.thrust.z == 1 && input.steering.thrust.y == 1);
    CU_ASSERT(input.steering.yaw == 1);
    input_add_gamepad(&input, &now, &now);
    CU_ASSERT(input.press_count == 1 && input.presses[0].action == ACTION_SCREENSHOT);
}

TEST(a_held_key_repeats_a_slider_but_not_a_screenshot) {
    CU_ASSERT_EQUAL(keys_press(GLFW_KEY_RIGHT_BRACKET, 0, true).action, ACTION_SLIDER);
    CU_ASSERT_EQUAL(keys_press(GLFW_KEY_P, 0, true).action, ACTION_NONE);
    CU_ASSERT_EQUAL(keys_press(GLFW_KEY_N, GLFW_MOD_SHIFT, false).step, -1);
}
