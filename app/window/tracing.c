#include "app/window/tracing.h"

#include "app/options/option_table.h"
#include "app/window/hud.h"
#include "app/window/screen.h"

Options tracing_options(const Viewer *viewer) {
    Options options = viewer->options;
    if (!viewer_is_tracing(viewer))
        return options;
    options.engine = ENGINE_PATH;
    options.particles = false;
    option_set_text(&options, "engine", ENGINE_NAMES[ENGINE_PATH]);
    return options;
}

static void stop(Viewer *viewer) {
    if (viewer->loaded->worker)
        path_worker_cancel(viewer->loaded->worker);
    picture_finish(&viewer->traced.picture);
    viewer->traced = (TracedFrame){0};
    viewer->tracing = false;
    viewer->changed = true;
}

static bool start(Viewer *viewer, Error *err) {
    LoadedScene *loaded = viewer->loaded;
    g_clear_pointer(&loaded->worker, path_worker_destroy);
    // A live frame stays on show until the first traced picture, and gives flight its depths.
    if (viewer->changed && !screen_update(viewer, viewer->pacer.period, err))
        return false;
    viewer->tracing = viewer->hud.stale = true;
    Options options = tracing_options(viewer);
    Shot shot = viewer_shot(viewer);
    loaded->worker = path_worker_start(&options, loaded->scene, &shot, err);
    return loaded->worker != NULL;
}

static void fail(Viewer *viewer, const Error *err) {
    hud_report(&viewer->hud, err, false);
    stop(viewer);
}

void tracing_toggle(Viewer *viewer, int step) {
    (void)step;
    bool was_tracing = viewer_is_tracing(viewer);
    if (viewer->tracing)
        stop(viewer);
    Error err;
    if (!was_tracing && !start(viewer, &err))
        fail(viewer, &err);
}

void tracing_update(Viewer *viewer) {
    PathWorker **worker = &viewer->loaded->worker;
    if (viewer->tracing && viewer->changed)
        stop(viewer);
    if (!viewer->tracing && *worker && path_worker_has_ended(*worker))
        g_clear_pointer(worker, path_worker_destroy);
    if (!viewer->tracing || !path_worker_poll(*worker, &viewer->traced))
        return;
    viewer->hud.stale = true;
    if (viewer->traced.failure.kind != ERROR_NONE)
        fail(viewer, &viewer->traced.failure);
}
