// thicket view
#include <unistd.h>

#include "app/commands/commands.h"
#include "app/interrupt.h"
#include "app/report.h"
#include "app/window/display/x11_loss.h"
#include "app/window/viewer.h"
#include "core/base/clock.h"

static void quit(Viewer *viewer, int step) {
    (void)step;
    viewer->quit = true;
}

static void toggle_help(Viewer *viewer, int step) {
    (void)step;
    viewer->hud.help = !viewer->hud.help;
    viewer->hud.stale = true;
}

static void toggle_figures(Viewer *viewer, int step) {
    (void)step;
    viewer->hud.figures = !viewer->hud.figures;
    viewer->hud.stale = true;
}

static void (*const HANDLERS[ACTIONS])(Viewer *viewer, int step) = {
    [ACTION_QUIT] = quit,
    [ACTION_HELP] = toggle_help,
    [ACTION_FIGURES] = toggle_figures,
    [ACTION_SCREENSHOT] = keep_screenshot,
    [ACTION_PRINT_COMMAND] = keep_command,
    [ACTION_ADD_KEY] = keep_key,
    [ACTION_FRAME] = edit_frame,
    [ACTION_GO_BACK] = pilot_go_back,
    [ACTION_RELOAD] = edit_reload,
    [ACTION_SEED] = edit_seed,
    [ACTION_LENS] = edit_lens,
    [ACTION_SHADE] = edit_shade,
    [ACTION_FOV] = edit_fov,
    [ACTION_PICK_SLIDER] = edit_pick_slider,
    [ACTION_SLIDER] = edit_slider,
    [ACTION_PAUSE] = pilot_pause,
    [ACTION_REWIND] = pilot_rewind,
};

// Returns whether any of the window can be seen.
static bool follow_size(Viewer *viewer) {
    Size size = window_pixels(&viewer->window);
    Lens *lens = &viewer->shot.lens;
    if (size.width > 0 && (size.width != lens->width || size.height != lens->height)) {
        lens->width = size.width;
        lens->height = size.height;
        viewer->changed = true;
    }
    return size.width > 0;
}

static void act(Viewer *viewer, const Input *input, double now) {
    for (int i = 0; i < input->press_count && !viewer->quit; i++)
        HANDLERS[input->presses[i].action](viewer, input->presses[i].step);
    if (input->dropped[0])
        edit_open(viewer, input->dropped);
    if (watch_changed(&viewer->watch, viewer->name, now))
        edit_reload(viewer, 1);
    viewer->hud.stale = viewer->hud.stale || input->exposed;
    viewer->quit = viewer->quit || glfwWindowShouldClose(viewer->window.glfw);
}

static void sleep_until(double seconds) {
    struct timespec until = {(time_t)seconds, (long)(1e9 * (seconds - floor(seconds)))};
    (void)clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static bool run(Viewer *viewer, Error *err) {
    hud_say(&viewer->hud, "H shows the keys");
    bool visible = true;
    double last = clock_seconds();
    while (!viewer->quit) {
        bool moving = visible && screen_is_moving(viewer, clock_seconds());
        if (moving)
            sleep_until(pacer_plan(&viewer->pacer, clock_seconds()));
        else if (!visible || (viewer->settled && !viewer->hud.stale))
            glfwWaitEventsTimeout(WATCH_INTERVAL_SECONDS);
        Input input = window_input(&viewer->window);
        double now = clock_seconds();
        if (!moving)
            pacer_plan(&viewer->pacer, now);
        // A key that ends a rest has not been down for all of that rest.
        double seconds = moving ? now - last : viewer->pacer.period;
        visible = follow_size(viewer);
        if (visible)
            pilot_advance(viewer, &input, seconds);
        act(viewer, &input, now);
        last = clock_seconds(); // time stands still during a reload or a screenshot
        hud_update(viewer, last);
        if (visible && !viewer->quit && !screen_update(viewer, seconds, err))
            return false;
    }
    return true;
}

static bool open_trace(Viewer *viewer, const char *path, Error *err) {
    (void)pthread_mutex_lock(&viewer->writing);
    bool ok = trace_open(&viewer->trace, path, clock_seconds(), err);
    (void)pthread_mutex_unlock(&viewer->writing);
    return ok;
}

// For an end that cannot wait for the frame, the screenshot or the scene that is being made.
// Nothing is written after it.
static void finish_files(void *context) {
    Viewer *viewer = context;
    Error err;
    (void)pthread_mutex_lock(&viewer->writing);
    if (!trace_close(&viewer->trace, &err))
        report_error(&err);
}

static void lose_display(void *context) {
    Error err;
    finish_files(context);
    error_machine(&err, "the display has gone away, or has closed the window by force");
    report_error(&err);
    _exit(ERROR_MACHINE);
}

static bool guard_files(Guard *guard, const Options *options, Error *err) {
    return (!options->path || guard_read(guard, options->path, "the path", err)) &&
           (!options->trace || (guard_write(guard, options->trace, "--trace", 0, err) &&
                                guard_check_format(options->trace, "--trace", ".json", err) &&
                                output_probe(options->trace, err)));
}

static void view(Viewer *viewer, const Options *options, Error *err) {
    const Lens *lens = &viewer->shot.lens;
    display_on_loss(lose_display, viewer);
    bool ok =
        guard_files(&viewer->guard, options, err) && edit_start(viewer, options, err) &&
        window_open(&viewer->window, (Size){lens->width, lens->height}, options->has_size, err) &&
        (!options->trace || open_trace(viewer, options->trace, err)) && screen_init(viewer, err) &&
        run(viewer, err);
    // The frames before a failure are the ones that a user wants to see.
    (void)pthread_mutex_lock(&viewer->writing);
    (void)trace_close(&viewer->trace, ok ? err : &(Error){0});
    (void)pthread_mutex_unlock(&viewer->writing);
    screen_close(viewer);
    edit_finish(viewer);
    guard_finish(&viewer->guard);
    window_close(&viewer->window);
}

int command_view(const Options *options, Error *err) {
    Viewer viewer = {.writing = PTHREAD_MUTEX_INITIALIZER};
    Interrupt interrupt;
    if (interrupt_watch(&interrupt, finish_files, &viewer, err)) {
        view(&viewer, options, err);
        interrupt_finish(&interrupt);
    }
    return (int)err->kind;
}
