#include "app/window/capture.h"

#include <errno.h>

#include "app/options/option_format.h"
#include "app/render/metadata.h"
#include "app/report.h"
#include "app/window/hud.h"
#include "app/window/screen.h"
#include "app/window/tracing.h"

char *capture_free_name(const char *ending) {
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("thicket-%04u%s", number, ending);
        if (lstat(name, &(struct stat){0}) != 0)
            return g_steal_pointer(&name);
    }
}

// `lack` says why the picture is not a finished one, or is NULL.
static bool save(Viewer *viewer, const Picture *picture, json_t *metadata, const char *lack,
                 Error *err) {
    g_autofree char *name = capture_free_name(".png");
    g_mutex_lock(viewer->writing);
    bool written = metadata_write_png(metadata, name, picture, false, err);
    g_mutex_unlock(viewer->writing);
    if (!written)
        return false;
    if (lack)
        report_warning("%s is not settled: %s", name, lack);
    if (!viewer->options.quiet)
        report_note("saved %s", name);
    hud_show(&viewer->hud, "saved %s%s", name, lack ? ", which did not settle" : "");
    return true;
}

static bool save_settled(Viewer *viewer, Error *err) {
    const Options *options = &viewer->options;
    FrameDesc frame = {.shot = viewer_shot(viewer), .samples = options->samples};
    FrameStats stats;
    g_auto(Picture) picture = {0};
    if (!screen_follow_growth(viewer, &frame, err) ||
        !renderer_draw(viewer->loaded->renderer, &frame, &picture, &stats, err))
        return false;
    json_auto_t *metadata = metadata_create(options, viewer->loaded->scene, &frame.shot, 0);
    if (!stats.settled)
        metadata_mark_unsettled(metadata);
    return save(viewer, &picture, metadata,
                stats.settled ? NULL : "it reached the limit on work, and may lack detail", err);
}

static bool save_traced(Viewer *viewer, Error *err) {
    const TracedFrame *traced = &viewer->traced;
    if (!traced->picture.rgba)
        return error_input(err, "there is no traced picture to save yet");
    Options options = tracing_options(viewer);
    Shot shot = viewer_shot(viewer);
    json_auto_t *metadata = metadata_create(&options, viewer->loaded->scene, &shot, 0);
    if (!traced->done)
        metadata_mark_stopped(metadata, traced->picture_samples);
    return save(viewer, &traced->picture, metadata,
                traced->done ? NULL : "it is still being traced, and has more noise than it will",
                err);
}

void capture_screenshot(Viewer *viewer, int step) {
    (void)step;
    Error err;
    if (viewer_is_tracing(viewer)) {
        if (!save_traced(viewer, &err))
            hud_report(&viewer->hud, &err, false);
        return;
    }
    hud_show(&viewer->hud, "settling the screenshot...");
    if (!screen_redraw(viewer, &err) || !save_settled(viewer, &err))
        hud_report(&viewer->hud, &err, false);
    // The renderer has been put to other use, and no longer holds the window's picture.
    viewer->drawn = (Size){0};
    viewer->changed = true;
}

void capture_command(Viewer *viewer, int step) {
    (void)step;
    const char *name = viewer->loaded->name;
    // A name that starts with a dash must not read as an option.
    g_autofree char *operand = g_strconcat(name[0] == '-' ? "./" : "", name, NULL);
    Shot shot = viewer_shot(viewer);
    g_autoptr(GString) command = g_string_new("thicket render");
    format_word(command, operand);
    format_seed(command, &viewer->options, viewer->loaded->scene);
    format_model_files(command, &viewer->options);
    format_defines(command, &viewer->options);
    format_size_and_shade(command, &shot);
    format_camera(command, &shot);
    Options options = tracing_options(viewer);
    format_recorded(command, &options);
    (void)printf("%s -o thicket-view.png\n", command->str);
    if (fflush(stdout) == 0)
        hud_show(&viewer->hud, "printed this view as a command");
    else
        hud_show(&viewer->hud, "cannot write to standard output: %s", strerror(errno));
}
