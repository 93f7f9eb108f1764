#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "app/provenance.h"
#include "app/report.h"
#include "app/window/viewer.h"
#include "app/words.h"
#include "core/base/file.h"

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
    FilmStats stats;
    if (!provenance_init(provenance, options, viewer->document.scene, &shot, err) ||
        !picture_init(picture, shot.lens.width, shot.lens.height, err) ||
        !film_settle(viewer->document.film, &shot, &options->quality, picture, &stats, err))
        return false;
    PictureName name = first_free_name();
    PngDesc desc = {.texts = provenance->texts, .text_count = provenance->count};
    if (!image_write_png(name.text, picture, &desc, err))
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

static bool append_key(Viewer *viewer, const char *text, size_t length, Error *err) {
    double time = 0;
    if (!next_key_time(text, length, &time, err))
        return false;
    const Lens *lens = &viewer->shot.lens;
    char *key = path_format_key(time, &viewer->flight.camera,
                                lens->kind == LENS_PERSPECTIVE ? lens->fov : 0);
    if (!key)
        return error_out_of_memory(err);
    Output out;
    bool ok = output_open(&out, PATH_FILE, err);
    if (ok) {
        (void)fwrite(text, 1, length, out.stream);
        (void)fprintf(out.stream, "%s%s", length > 0 && text[length - 1] != '\n' ? "\n" : "", key);
        ok = output_commit(&out, err);
    }
    free(key);
    if (ok)
        hud_say(&viewer->hud, "added a key at %g s to %s", time, PATH_FILE);
    return ok;
}

void keep_key(Viewer *viewer, int step) {
    (void)step;
    Error err;
    struct stat status;
    size_t length = 0;
    bool exists = stat(PATH_FILE, &status) == 0;
    char *text = exists ? file_read(PATH_FILE, SOURCE_MAX_BYTES, &length, &err) : NULL;
    if ((exists && !text) || !append_key(viewer, text ? text : "", length, &err))
        hud_report(&viewer->hud, &err, false);
    free(text);
}
