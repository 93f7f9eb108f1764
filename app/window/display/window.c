#include "app/window/display/window.h"

#include <glib.h>

static bool fail(const char *what, Error *err) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return error_machine(err, "%s (%s)", what, cause ? cause : "no cause given");
}

bool window_open(Window *window, Size size, bool exact, Error *err) {
    *window = (Window){0};
    if (!glfwInit())
        return fail("there is no display to open a window on; 'thicket render' needs none", err);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !exact);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // the editor may be on another monitor
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "thicket");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "thicket");
    window->glfw = glfwCreateWindow(size.width, size.height, "Thicket", NULL, NULL);
    if (!window->glfw)
        return fail("cannot open a window with OpenGL 4.3", err);
    glfwMakeContextCurrent(window->glfw);
    glfwSwapInterval(1);
    input_attach(&window->input, window->glfw);
    window->context = context_adopt(glfwGetProcAddress, err);
    return window->context != NULL;
}

void window_close(Window *window) {
    context_destroy(window->context);
    glfwTerminate();
}

// The monitor that holds the window's centre, or else the primary one; NULL if there is none.
static GLFWmonitor *monitor_of(const Window *window) {
    int x = 0;
    int y = 0;
    Size size = {0};
    glfwGetWindowPos(window->glfw, &x, &y);
    glfwGetWindowSize(window->glfw, &size.width, &size.height);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int across = x + size.width / 2 - left;
        int down = y + size.height / 2 - top;
        if (mode && across >= 0 && across < mode->width && down >= 0 && down < mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void toggle_full_screen(Window *window) {
    GLFWmonitor *monitor = monitor_of(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (glfwGetWindowMonitor(window->glfw)) {
        glfwSetWindowMonitor(window->glfw, NULL, window->x, window->y, window->size.width,
                             window->size.height, GLFW_DONT_CARE);
    } else if (mode) {
        glfwGetWindowPos(window->glfw, &window->x, &window->y);
        glfwGetWindowSize(window->glfw, &window->size.width, &window->size.height);
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}

Input window_input(Window *window) {
    Input input = input_collect(&window->input);
    if (input.toggle_full_screen)
        toggle_full_screen(window);
    return input;
}

Size window_pixels(const Window *window) {
    Size size = {0};
    if (!glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window->glfw, &size.width, &size.height);
    return size.width > 0 && size.height > 0 ? size : (Size){0};
}

double window_ui_scale(const Window *window) {
    float scale = 1;
    glfwGetWindowContentScale(window->glfw, &scale, NULL);
    return fmax(scale, 1);
}

double window_refresh_rate(const Window *window) {
    GLFWmonitor *monitor = monitor_of(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode && mode->refreshRate > 0 ? mode->refreshRate : 60;
}

void window_set_title(Window *window, const char *title) {
    if (strcmp(title, window->title) == 0)
        return;
    g_strlcpy(window->title, title, sizeof window->title);
    glfwSetWindowTitle(window->glfw, title);
}
