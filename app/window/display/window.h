// The window and its OpenGL context.
#pragma once

#include "app/options/options.h"
#include "app/window/controls/input.h"

typedef struct {
    GLFWwindow *glfw;
    Context *context;
    InputState input;
    int x, y; // with `size`, where it goes back to from full screen
    Size size;
    char title[512];
} Window;

// `window` must not move afterward. Call window_close() even after a failure.
// Unless it is `exact`, the size grows with the desktop's scale, as on a HiDPI display.
bool window_open(Window *window, Size size, bool exact, Error *err);
void window_close(Window *window);

Input window_input(Window *window);
Size window_pixels(const Window *window);     // 0 by 0 while it is minimised
double window_ui_scale(const Window *window); // pixels for each one of an ordinary display
double window_refresh_rate(const Window *window);
void window_set_title(Window *window, const char *title);
