// thicket view: the window's main loop.
#include <unistd.h>

#include "app/commands/commands.h"
#include "app/report.h"
#include "app/window/capture.h"
#include "app/window/directing/keying.h"
#include "app/window/directing/playback.h"
#include "app/window/directing/recording.h"
#include "app/window/display/x11_loss.h"
#include "app/window/edit.h"
#include "app/window/hud.h"
#include "app/window/navigation.h"
#include "app/window/screen.h"
#include "app/window/sun.h"
#include "app/window/tracing.h"
#include "core/base/clock.h"
#include "core/path/denoiser.h"

static void (*const HANDLERS[ACTIONS])(Viewer *viewer, int step) = {
    [ACTION_SCREENSHOT] = capture_screenshot,
    [ACTION_PATH_TRACE] = tracing_toggle,
    [ACTION_PRINT_COMMAND] = capture_command,
    [ACTION_ADD_KEY] = keying_add,
    [ACTION_RECORD] = recording_toggle,
    [ACTION_STEP_KEY] = playback_step,
    [ACTION_REPLACE_KEY] = keying_replace,
    [ACTION_DELETE_KEY] = keying_delete,
    [ACTION_UNDO] = keying_undo,
    [ACTION_FRAME] = edit_fit_camera,
    [ACTION_GO_BACK] = navigation_go_back,
    [ACTION_RELOAD] = edit_reload,
    [ACTION_SEED] = edit_seed,
    [ACTION_LENS] = edit_lens,
    [ACTION_SHADE] = edit_shade,
    [ACTION_TEMPORAL] = edit_temporal,
    [ACTION_FOV] = edit_fov,
    [ACTION_SUN_FRAME] = sun_switch_frame,
    [ACTION_SUN_RESTORE] = sun_restore,
    [ACTION_PICK_SLIDER] = edit_pick_slider,
    [ACTION_SLIDER] = edit_slider,
    [ACTION_PAUSE] = navigation_pause,
    [ACTION_REWIND] = playback_rewind,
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

static void perform(Viewer *viewer, Press press) {
    if (HANDLERS[press.action]) {
        HANDLERS[press.action](viewer, press.step);
        return;
    }
    viewer->quit = press.action == ACTION_QUIT;
    viewer->hud.help ^= press.action == ACTION_HELP;
    viewer->hud.figures ^= press.action == ACTION_FIGURES;
    viewer->hud.stale = true;
}

static void act(Viewer *viewer, const Input *input, double now) {
    for (int i = 0; i < input->press_count && !viewer->quit; i++)
        perform(viewer, input->presses[i]);
    if (input->dropped[0]) {
        recording_stop(viewer);
        edit_open(viewer, input->dropped);
    }
    edit_follow_files(viewer, now);
    viewer->hud.stale = viewer->hud.stale || input->exposed;
    viewer->quit = viewer->quit || glfwWindowShouldClose(viewer->window.glfw);
    // A signal waits for a flight that is being recorded.
    if (viewer->interrupt->pending)
        recording_stop(viewer);
}

static void sleep_until(double seconds) {
    struct timespec until = {(time_t)seconds, (long)(1e9 * (seconds - floor(seconds)))};
    (void)clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static bool run(Viewer *viewer, Error *err) {
    hud_show(&viewer->hud, "H shows the keys");
    bool visible = true;
    double last = clock_seconds();
    while (!viewer->quit) {
        bool moving = visible && viewer_is_moving(viewer, clock_seconds());
        if (moving)
            sleep_until(pacer_plan(&viewer->pacer, clock_seconds()));
        else if (!visible || (viewer_rests(viewer) && !viewer->hud.stale))
            glfwWaitEventsTimeout(FILE_WATCH_INTERVAL_SECONDS);
        Input input = window_input(&viewer->window);
        double now = clock_seconds();
        if (!moving)
            pacer_plan(&viewer->pacer, now);
        // A key that ends a rest has not been down for all of that rest.
        double seconds = moving ? now - last : viewer->pacer.period;
        visible = follow_size(viewer);
        if (visible)
            navigation_advance(viewer, &input, seconds);
        recording_sample(viewer, now - last);
        act(viewer, &input, now);
        tracing_update(viewer);
        last = clock_seconds(); // time stands still during a reload or a screenshot
        hud_update(viewer, last);
        if (visible && !viewer->quit && !screen_update(viewer, seconds, err))
            return false;
    }
    return true;
}

static bool open_window(Viewer *viewer, const Options *options, Error *err) {
    Size size = {viewer->shot.lens.width, viewer->shot.lens.height};
    if (!window_open(&viewer->window, size, options->framing.width > 0, err))
        return false;
    options_note_software(options, viewer->window.context);
    return true;
}

static bool open_trace(Viewer *viewer, const char *path, Error *err) {
    g_mutex_lock(viewer->writing);
    bool ok = trace_writer_open(&viewer->trace_writer, path, clock_seconds(), err);
    g_mutex_unlock(viewer->writing);
    return ok;
}

// For an end that cannot wait for the frame, the screenshot or the scene that is being made.
// The caller holds `writing`, so nothing is written after it.
static void finish_files(void *context) {
    Viewer *viewer = context;
    Error err;
    if (!trace_writer_close(&viewer->trace_writer, &err))
        report_error(&err);
}

static void lose_display(void *context) {
    Viewer *viewer = context;
    Error err;
    recording_stop(viewer);
    g_mutex_lock(viewer->writing);
    finish_files(viewer);
    error_machine(&err, "the display has gone away, or has closed the window by force");
    report_error(&err);
    _exit(ERROR_MACHINE);
}

static bool guard_files(FileGuard *guard, const Options *options, Error *err) {
    return (!options->path || guard_read(guard, options->path, "the path", err)) &&
           (!options->trace || (guard_write(guard, options->trace, "--trace", 0, err) &&
                                guard_check_format(options->trace, "--trace", ".json", err) &&
                                output_probe(options->trace, err)));
}

// It comes before the window, so that a newer libstdc++ of the denoiser's is the one to be loaded.
static bool check_denoiser(Error *err) {
    Denoiser *denoiser = denoiser_create(err);
    bool found = denoiser != NULL;
    denoiser_destroy(denoiser);
    return found;
}

bool command_view(Job *job, Error *err) {
    const Options *options = &job->options;
    Viewer viewer = {
        .guard = &job->guard, .interrupt = job->interrupt, .writing = &job->interrupt->writing};
    interrupt_set_tidy(job->interrupt, finish_files, &viewer);
    x11_on_loss(lose_display, &viewer);
    bool ok = guard_files(&job->guard, options, err) &&
              (!options->denoise || check_denoiser(err)) && edit_start(&viewer, options, err) &&
              playback_start(&viewer, err) && open_window(&viewer, options, err) &&
              (!options->trace || open_trace(&viewer, options->trace, err)) &&
              screen_init(&viewer, err) && run(&viewer, err);
    recording_stop(&viewer);
    // The frames before a failure are the ones that a user wants to see.
    g_mutex_lock(viewer.writing);
    ok = trace_writer_close(&viewer.trace_writer, ok ? err : &(Error){0}) && ok;
    g_mutex_unlock(viewer.writing);
    interrupt_set_tidy(job->interrupt, NULL, NULL);
    screen_close(&viewer);
    playback_finish(&viewer);
    path_history_finish(&viewer.saves);
    edit_finish(&viewer);
    window_close(&viewer.window);
    return ok;
}
