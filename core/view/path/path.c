#include "core/view/path/path.h"

#include <glib.h>
#include <limits.h>
#include <stb_ds.h>

#include "core/scene/builtin.h"
#include "core/view/camera_text.h"
#include "core/view/path/spline.h"
#include "core/view/zoom/anchor.h"

typedef struct {
    double time;
    CameraText text;
    const char *place;
} Key;

struct Path {
    Source source;
    Key *keys; // stb_ds
    bool has_fov;
};

static bool parse_time(const Path *path, Span *rest, double *time, Error *err) {
    const char *at = span_trim(*rest).at;
    if (!camera_text_number(&path->source, rest, "the key's time in seconds", time, err))
        return false;
    if (*time < 0 || *time > PATH_MAX_SECONDS)
        return source_error(&path->source, at, err,
                            "a key's time runs from 0 to %d seconds, not %g", PATH_MAX_SECONDS,
                            *time);
    if (path->keys && *time <= arrlast(path->keys).time)
        return source_error(&path->source, at, err,
                            "this key, at %g seconds, must come later than the one before, at %g",
                            *time, arrlast(path->keys).time);
    return true;
}

static bool parse_line(Path *path, Span rest, Error *err) {
    static const char *const COMMANDS[] = {"key", NULL};
    Span word;
    if (!span_next_word(&rest, &word))
        return true;
    if (!span_is(word, "key"))
        return source_unknown(&path->source, word, "word", COMMANDS, err);
    Key key = {.place = word.at};
    if (!parse_time(path, &rest, &key.time, err) ||
        !camera_text_parse(&key.text, &path->source, rest, err))
        return false;
    arrput(path->keys, key);
    path->has_fov |= key.text.has_fov;
    return (key.text.has_eye && key.text.has_target) ||
           source_error(&path->source, word.at, err, "this key has no %s",
                        key.text.has_eye ? "target" : "eye");
}

static bool parse_keys(Path *path, Error *err) {
    for (Span line = {0}; source_next_line(&path->source, &line);)
        if (!parse_line(path, line, err))
            return false;
    return path->keys || source_error(&path->source, path->source.text, err,
                                      "no keys; a key is written as: key 0 eye 2 1 3 target 0 0 0");
}

// Takes the source over.
static Path *path_from_source(Source *source, Error *err) {
    Path *path = g_new0(Path, 1);
    path->source = *source;
    if (parse_keys(path, err))
        return path;
    path_destroy(path);
    return NULL;
}

Path *path_load(const char *file, Error *err) {
    const Builtin *builtin = builtin_unless_file(BUILTIN_PATHS, file);
    if (builtin)
        return path_parse(builtin->file, builtin->text, builtin->length, err);
    Source source;
    return source_read(&source, file, err) ? path_from_source(&source, err) : NULL;
}

Path *path_parse(const char *name, const char *text, size_t length, Error *err) {
    Source source;
    return source_init(&source, name, text, length, err) ? path_from_source(&source, err) : NULL;
}

void path_destroy(Path *path) {
    if (!path)
        return;
    for (size_t i = 0; i < arrlenu(path->keys); i++)
        address_finish(&path->keys[i].text.camera.at);
    arrfree(path->keys);
    source_finish(&path->source);
    g_free(path);
}

double path_duration(const Path *path) {
    return arrlast(path->keys).time;
}

int path_last_frame(const Path *path, double fps) {
    return (int)fmin(floor(path_duration(path) * fps + 0.001), INT_MAX - 1);
}

// The last key that is not later than `time`, or else the first.
static size_t key_before(const Path *path, double time) {
    size_t low = 0, high = arrlenu(path->keys);
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (path->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static Keyframe keyframe_of(const Key *key, double fov) {
    return (Keyframe){key->time, key->text.camera, key->text.has_fov ? key->text.fov : fov};
}

static bool spline_from(const Path *path, ChainCache *chains, size_t index, double time, double fov,
                        Keyframe *result, Error *err) {
    Keyframe keys[SPLINE_MAX_KEYS];
    size_t count = 0;
    for (size_t i = index > 0 ? index - 1 : 0; i <= index + 2 && i < arrlenu(path->keys); i++)
        keys[count++] = keyframe_of(&path->keys[i], fov);
    return spline_at(chains, keys, count, time, result, err);
}

static bool refuse_fov(const Path *path, const Key *key, Error *err) {
    return source_error(&path->source, key->place, err,
                        "the perspective lens needs a fov below 180");
}

static bool blame(const Path *path, const Key *key, Error *err) {
    return err->kind == ERROR_INPUT &&
           source_error(&path->source, key->place, err, "%s", err->message);
}

static bool check_key(const Path *path, ChainCache *chains, const Key *key, const Lens *lens,
                      Error *err) {
    if (lens->kind == LENS_PERSPECTIVE && key->text.has_fov && key->text.fov >= 180)
        return refuse_fov(path, key, err);
    return anchor_check(chains, &key->text.camera.at, err) || blame(path, key, err);
}

// The way between two keys also bends toward the next, so each pair is first tried alone, to blame
// the right key.
static bool check_reach(const Path *path, ChainCache *chains, size_t index, const Lens *lens,
                        Error *err) {
    const Key *to = &path->keys[index + 1];
    Keyframe pair[] = {keyframe_of(to - 1, lens->fov), keyframe_of(to, lens->fov)}, now;
    return spline_at(chains, pair, 2, (pair[0].time + pair[1].time) / 2, &now, err) ||
           blame(path, to, err);
}

// What cannot be flown fails all along the way, or else next to one of its keys.
static bool check_way(const Path *path, ChainCache *chains, size_t index, const Lens *lens,
                      Error *err) {
    static const double SHARES[] = {1e-3, 0.5, 1 - 1e-3};
    const Key *from = &path->keys[index], *to = from + 1;
    for (size_t i = 0; i < sizeof SHARES / sizeof *SHARES; i++) {
        Keyframe now;
        Affine view;
        double time = from->time + SHARES[i] * (to->time - from->time);
        if (!spline_from(path, chains, index, time, lens->fov, &now, err) ||
            !camera_view(&now.camera, &view, err))
            return blame(path, to, err);
    }
    return true;
}

bool path_check(const Path *path, const Scene *scene, const Lens *lens, Error *err) {
    ChainCache chains = {.scene = scene};
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(path->keys); i++)
        ok = check_key(path, &chains, &path->keys[i], lens, err);
    for (size_t i = 0; ok && i + 1 < arrlenu(path->keys); i++)
        ok = check_reach(path, &chains, i, lens, err);
    for (size_t i = 0; ok && i + 1 < arrlenu(path->keys); i++)
        ok = check_way(path, &chains, i, lens, err);
    chain_cache_finish(&chains);
    return ok;
}

bool path_place(Path *path, const Scene *scene, double time, double fov, Shot *shot, Error *err) {
    size_t index = key_before(path, time);
    const Key *key = &path->keys[index];
    Keyframe now = keyframe_of(key, fov);
    bool between = time > key->time && time < path_duration(path);
    ChainCache chains = {.scene = scene};
    bool placed = !between || spline_from(path, &chains, index, time, fov, &now, err);
    chain_cache_finish(&chains);
    if (!placed)
        return false;
    if (path->has_fov && shot->lens.kind == LENS_PERSPECTIVE && now.fov >= 180)
        return refuse_fov(path, &key[between && key->text.fov < 180], err);
    shot->pose.camera = now.camera;
    shot->pose.time = time;
    if (path->has_fov)
        shot->lens.fov = now.fov;
    return true;
}

static void append_vector(GString *line, const char *name, Vec3 v) {
    g_string_append_printf(line, "  %s %s %s %s", name, camera_text_exact(v.x).text,
                           camera_text_exact(v.y).text, camera_text_exact(v.z).text);
}

char *path_format_key(double time, const Camera *camera, double fov) {
    GString *line = g_string_new("key ");
    g_string_append(line, camera_text_exact(time).text);
    append_vector(line, "eye", camera->eye);
    append_vector(line, "target", camera->target);
    append_vector(line, "up", camera->up);
    if (fov > 0)
        g_string_append_printf(line, "  fov %s", camera_text_exact(fov).text);
    g_autofree char *address = address_format(&camera->at);
    g_string_append_printf(line, "%s%s\n", camera->at.length > 0 ? "  at " : "", address);
    return g_string_free(line, false);
}
