#include "app/window/screen.h"

#include <glad/gl.h>

#include "app/window/hud.h"
#include "core/base/clock.h"

// Showing each slice of settling would take as long as the settling.
static const double REFINED_EVERY_SECONDS = 0.1;

typedef enum {
    DRAW_LIVE,    // paced, and at the pacer's resolution
    DRAW_RESTORE, // live at full resolution, for the settling picture to fade in over
    DRAW_REFINE,
    DRAW_REDRAW,
} DrawKind;

bool screen_init(Viewer *viewer, Error *err) {
    const Options *options = &viewer->options;
    double fps =
        options->target_fps > 0 ? options->target_fps : window_refresh_rate(&viewer->window);
    viewer->pacer = pacer_create(fps, options->target_fps != 0);
    glGenQueries(2, viewer->timestamps);
    viewer->overlay = overlay_create(err);
    return viewer->overlay &&
           loaded_scene_attach(viewer->loaded, viewer->window.context, options, err);
}

void screen_close(Viewer *viewer) {
    overlay_destroy(viewer->overlay);
    screen_finish(&viewer->traced_screen);
    picture_finish(&viewer->traced.picture);
    if (viewer->timestamps[0])
        glDeleteQueries(2, viewer->timestamps);
}

// `scale` is a share of each side of the largest picture that can be drawn.
static Size size_to_draw(const Viewer *viewer, double scale) {
    const Lens *lens = &viewer->shot.lens;
    scale *= renderer_fit(viewer->loaded->renderer, lens);
    return (Size){(int)ceil(scale * lens->width), (int)ceil(scale * lens->height)};
}

bool screen_follow_growth(Viewer *viewer, FrameDesc *frame, Error *err) {
    LoadedScene *loaded = viewer->loaded;
    const Scene *shown = loaded->growth.stage;
    bool ok = growth_follow(&loaded->growth, &viewer->options, viewer->window.context,
                            loaded->scene, frame, &loaded->renderer, err);
    if (loaded->growth.stage != shown)
        viewer->drawn = (Size){0};
    return ok;
}

// A fault of the scene's, such as an expression that fails at this time, is shown and not fatal.
static bool draw_scene(Viewer *viewer, DrawKind kind, double seconds, Error *err) {
    Shot shot = viewer_shot(viewer);
    Size size = size_to_draw(viewer, kind == DRAW_LIVE ? pacer_scale(&viewer->pacer) : 1);
    shot.lens.width = size.width;
    shot.lens.height = size.height;
    LoadedScene *loaded = viewer->loaded;
    FrameDesc frame = {.mode = kind == DRAW_REFINE ? FRAME_SETTLED : FRAME_LIVE,
                       .shot = shot,
                       .samples = viewer->options.samples,
                       .temporal = kind != DRAW_REFINE && viewer->options.temporal,
                       .on_screen = true};
    bool goes_on = kind == DRAW_REFINE && renderer_in_progress(loaded->renderer);
    Error failure;
    if ((goes_on || (screen_follow_growth(viewer, &frame, &failure) &&
                     renderer_begin(loaded->renderer, &frame, &failure))) &&
        renderer_step(loaded->renderer, &viewer->stats, &failure)) {
        viewer->drawn = size;
        viewer->settled = kind == DRAW_REFINE && !renderer_in_progress(loaded->renderer);
        if (kind != DRAW_REFINE || viewer->settled)
            flight_observe(&viewer->flight, viewer->stats.tree.nearest,
                           viewer->settled ? INFINITY : seconds);
        return true;
    }
    if (failure.kind == ERROR_MACHINE) {
        *err = failure;
        return false;
    }
    hud_report(&viewer->hud, &failure, true);
    viewer->settled = true;
    viewer->paused = viewer->paused || viewer_time_runs(viewer);
    return true;
}

static void compose(Viewer *viewer) {
    const Lens *lens = &viewer->shot.lens;
    if (viewer->traced.picture.rgba)
        screen_show_picture(&viewer->traced_screen, &viewer->traced.picture, lens->width,
                            lens->height);
    else if (viewer->drawn.width > 0)
        renderer_present(viewer->loaded->renderer, lens->width, lens->height);
    else
        glClear(GL_COLOR_BUFFER_BIT);
    hud_draw(viewer);
}

// `gpu_now` is the GPU's clock at the frame's start.
static void read_gpu_times(const Viewer *viewer, GLint64 gpu_now, FrameTiming *timing) {
    GLint64 stamps[2];
    for (int i = 0; i < 2; i++)
        glGetQueryObjecti64v(viewer->timestamps[i], GL_QUERY_RESULT, &stamps[i]);
    timing->gpu_start = timing->start + 1e-9 * (double)(stamps[0] - gpu_now);
    timing->gpu_seconds = fmax(1e-9 * (double)(stamps[1] - stamps[0]), 0);
}

static void record_live_frame(Viewer *viewer, FrameTiming *timing) {
    Hud *hud = &viewer->hud;
    hud->frame_ms[hud->frame_count++ % HUD_GRAPH_FRAMES] =
        (float)(1000 * (timing->ready - timing->start));
    hud->drawn_size = viewer->drawn;
    timing->predicted = pacer_predict(&viewer->pacer);
    timing->deadline = viewer->pacer.deadline;
    timing->missed = pacer_present(&viewer->pacer, timing->ready, timing->shown);
    pacer_record(&viewer->pacer, timing->ready - timing->start, timing->gpu_seconds);
}

static bool draw_frame(Viewer *viewer, DrawKind kind, double seconds, Error *err) {
    static const char *const NAMES[] = {"live", "restore", "refine", "redraw"};
    FrameTiming timing = {.kind = NAMES[kind], .start = clock_seconds()};
    GLint64 gpu_now = 0;
    glGetInteger64v(GL_TIMESTAMP, &gpu_now);
    glQueryCounter(viewer->timestamps[0], GL_TIMESTAMP);
    if (kind != DRAW_REDRAW && !draw_scene(viewer, kind, seconds, err))
        return false;
    timing.drawn = clock_seconds();
    if (kind == DRAW_REFINE && !viewer->settled && !viewer->hud.stale &&
        timing.drawn - viewer->shown_at < REFINED_EVERY_SECONDS)
        return true;
    compose(viewer);
    glQueryCounter(viewer->timestamps[1], GL_TIMESTAMP);
    timing.submitted = clock_seconds();
    // No frame queues up behind another: each would show its input one period later.
    glFinish();
    timing.ready = clock_seconds();
    glfwSwapBuffers(viewer->window.glfw);
    glFinish();
    timing.shown = viewer->shown_at = clock_seconds();

    read_gpu_times(viewer, gpu_now, &timing);
    if (kind == DRAW_LIVE)
        record_live_frame(viewer, &timing);
    timing.width = viewer->drawn.width;
    timing.height = viewer->drawn.height;
    timing.level = viewer->flight.camera.at.length;
    g_mutex_lock(viewer->writing);
    trace_writer_frame(&viewer->trace_writer, &timing, &viewer->stats.tree);
    g_mutex_unlock(viewer->writing);
    return context_check(viewer->window.context, err);
}

bool screen_redraw(Viewer *viewer, Error *err) {
    return draw_frame(viewer, DRAW_REDRAW, 0, err);
}

bool screen_update(Viewer *viewer, double seconds, Error *err) {
    if (viewer->changed) {
        viewer->changed = false;
        bool ok = draw_frame(viewer, DRAW_LIVE, seconds, err);
        viewer->changed_at = clock_seconds();
        return ok;
    }
    if (viewer_rests(viewer))
        return !viewer->hud.stale || screen_redraw(viewer, err);
    if (viewer_is_moving(viewer, clock_seconds()))
        return draw_frame(viewer, DRAW_LIVE, seconds, err);
    Size largest = size_to_draw(viewer, 1);
    bool full = viewer->drawn.width == largest.width && viewer->drawn.height == largest.height;
    return draw_frame(viewer, full ? DRAW_REFINE : DRAW_RESTORE, seconds, err);
}
