#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "app/options/option_format.h"
#include "app/render/metadata.h"
#include "app/report.h"
#include "app/window/viewer.h"
#include "core/base/files/file.h"

static const char PATH_FILE[] = "thicket.path";
static const double SECONDS_BETWEEN_KEYS = 3;

typedef struct {
    char text[32];
} PictureName;

static PictureName first_free_name(void) {
    PictureName name;
    struct stat status;
    unsigned number = 0;
    do
        (void)snprintf(name.text, sizeof name.text, "thicket-%04u.png", ++number);
    while (lstat(name.text, &status) == 0);
    return name;
}

static bool save_screenshot(Viewer *viewer, Picture *picture, Provenance *provenance, Error *err) {
    const Options *options = &viewer->options;
    Shot shot = viewer_shot(viewer);
    FrameStats stats;
    if (!provenance_init(provenance, options, viewer->document.scene, &shot, 0, err) ||
        !renderer_draw(viewer->document.renderer,
                       &(FrameDesc){.shot = shot, .samples = options->samples}, picture, &stats,
                       err))
        return false;
    PictureName name = first_free_name();
    (void)pthread_mutex_lock(&viewer->writing);
    bool written = provenance_write_png(provenance, name.text, picture, false, err);
    (void)pthread_mutex_unlock(&viewer->writing);
    if (!written)
        return false;
    if (!stats.settled)
        report_warning("%s is not settled: it reached the limit on updates", name.text);
    if (!options->quiet)
        report_note("saved %s", name.text);
    hud_say(&viewer->hud, "saved %s", name.text);
    return true;
}

void keep_screenshot(Viewer *viewer, int step) {
    (void)step;
    Picture picture = {0};
    Provenance provenance = {0};
    Error err;
    hud_say(&viewer->hud, "settling the screenshot...");
    if (!screen_redraw(viewer, &err) || !save_screenshot(viewer, &picture, &provenance, &err))
        hud_report(&viewer->hud, &err, false);
    picture_finish(&picture);
    provenance_finish(&provenance);
    // The film has been put to other use, and no longer holds the window's picture.
    viewer->drawn = (Size){0};
    viewer->changed = true;
}

void keep_command(Viewer *viewer, int step) {
    (void)step;
    SceneDesc desc = options_scene(&viewer->options);
    Shot shot = viewer_shot(viewer);
    char name[PATH_MAX + 2]; // one that starts with a dash must not read as an option
    (void)snprintf(name, sizeof name, "%s%s", viewer->name[0] == '-' ? "./" : "", viewer->name);
    (void)fputs("thicket render", stdout);
    words_print(stdout, name);
    words_print_seed(stdout, &desc);
    words_print_defines(stdout, &desc);
    words_print_look(stdout, &shot);
    words_print_camera(stdout, &shot);
    options_print_recorded(stdout, &viewer->options);
    (void)puts(" -o thicket-view.png");
    if (fflush(stdout) == 0)
        hud_say(&viewer->hud, "printed this view as a command");
    else
        hud_say(&viewer->hud, "cannot write to standard output: %s", strerror(errno));
}

static bool has_words(const Source *source) {
    for (Span line = {0}; source_next_line(source, &line);) {
        Span rest = line, word;
        if (span_next_word(&rest, &word))
            return true;
    }
    return false;
}

static bool next_key_time(const char *text, size_t length, double *time, Error *err) {
    Source source;
    if (!source_init(&source, PATH_FILE, text, length, err))
        return false;
    bool blank = !has_words(&source);
    source_finish(&source);
    *time = 0;
    if (blank)
        return true;
    Path *path = path_parse(PATH_FILE, text, length, err);
    if (!path)
        return false;
    *time = path_duration(path) + SECONDS_BETWEEN_KEYS;
    path_destroy(path);
    return true;
}

// What `render` would refuse is not written: one bad key makes the whole file useless.
static bool save_path(Viewer *viewer, const GString *text, Error *err) {
    Path *path = path_parse(PATH_FILE, text->str, text->len, err);
    bool ok = path && path_check(path, viewer->document.scene, &viewer->shot.lens, err);
    path_destroy(path);
    (void)pthread_mutex_lock(&viewer->writing);
    ok = ok && output_save(PATH_FILE, text->str, text->len, err);
    (void)pthread_mutex_unlock(&viewer->writing);
    return ok;
}

static bool append_key(Viewer *viewer, const char *text, size_t length, Error *err) {
    double time = 0;
    if (!next_key_time(text, length, &time, err))
        return false;
    const Lens *lens = &viewer->shot.lens;
    char *key = path_format_key(time, &viewer->flight.camera,
                                lens->kind == LENS_PERSPECTIVE ? lens->fov : 0);
    if (!key)
        return error_out_of_memory(err);
    g_autoptr(GString) longer = g_string_new_len(text, (gssize)length);
    g_string_append_printf(longer, "%s%s", length > 0 && text[length - 1] != '\n' ? "\n" : "", key);
    free(key);
    if (!save_path(viewer, longer, err))
        return false;
    hud_say(&viewer->hud, "added a key at %g s to %s", time, PATH_FILE);
    return true;
}

void keep_key(Viewer *viewer, int step) {
    (void)step;
    Error err;
    struct stat status;
    size_t length = 0;
    bool exists = stat(PATH_FILE, &status) == 0;
    char *text = exists ? file_read(PATH_FILE, SOURCE_MAX_BYTES, &length, &err) : NULL;
    if ((exists && !text) || !append_key(viewer, text ? text : "", length, &err)) {
        hud_report(&viewer->hud, &err, false);
        report_note("no key was added, and %s is unchanged", PATH_FILE);
    }
    free(text);
}
