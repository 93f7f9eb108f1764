#include "core/view/path/key.h"

#include <glib.h>

#include "core/grammar/light.h"
#include "core/view/camera_text.h"
#include "core/view/path/mark.h"

enum {
    PART_TIME = CAMERA_PARTS,
    PART_SUN,
    PART_FOG,
    PART_EXPOSURE,
    PART_FOCUS,
    PART_DEFINE,
    PART_MARK
};
static const char *const PARTS[] = {CAMERA_PART_NAMES, "time",   "sun",  "fog", "exposure",
                                    "focus",           "define", "mark", NULL};
enum { MOST_DEFINES = 256 };

typedef struct {
    PathKey *key;
    const Source *source;
    Span rest;
    Error *err;
    CameraText camera;
    bool has_fog_share; // `fog F`, which may stand beside `fog distance D`
    GPtrArray *defines;
} KeyReader;

static bool take_number(KeyReader *reader, const char *what, double least, double most,
                        double *value) {
    const char *at = span_trim(reader->rest).at;
    return camera_text_number(reader->source, &reader->rest, what, value, reader->err) &&
           ((*value >= least && *value <= most) ||
            source_error(reader->source, at, reader->err, "%s runs from %.0f to %.0f, not %g", what,
                         least, most, *value));
}

static bool take_distance(KeyReader *reader, const char *what, double *value) {
    const char *at = span_trim(reader->rest).at;
    return camera_text_number(reader->source, &reader->rest, what, value, reader->err) &&
           (*value > 0 || source_error(reader->source, at, reader->err,
                                       "%s must be above 0, not %g", what, *value));
}

static bool take_keyword(KeyReader *reader, const char *keyword) {
    Span rest = reader->rest, word;
    if (!span_next_word(&rest, &word) || !span_is(word, keyword))
        return false;
    reader->rest = rest;
    return true;
}

static bool give(KeyReader *reader, Span word, bool *given) {
    if (*given)
        return source_error(reader->source, word.at, reader->err, "'%.*s' is given twice",
                            SPAN_QUOTED(word));
    return *given = true;
}

static bool read_sun(KeyReader *reader, SunSetting *sun) {
    Span rest = span_trim(reader->rest);
    const char *at = rest.at;
    if ((sun->of_camera = light_take_camera(&rest)))
        reader->rest = rest;
    return camera_text_vector(reader->source, &reader->rest, &sun->value, reader->err) &&
           (vec_length(sun->value) > 0 ||
            source_error(reader->source, at, reader->err, "the sun needs a direction, not zero"));
}

static bool read_fog(KeyReader *reader, Span word, FogSetting *fog) {
    fog->given = true;
    if (take_keyword(reader, FOG_DISTANCE))
        return give(reader, word, &(bool){fog->distance > 0}) &&
               take_distance(reader, "the fog's distance", &fog->distance);
    return give(reader, word, &reader->has_fog_share) &&
           take_number(reader, "the fog", 0, MOST_FOG, &fog->value);
}

// Blanks may stand between double quotes, and there two of those are one.
static bool take_quoted(Span *rest, GString *text) {
    bool quoted = false;
    size_t i = 0;
    for (; i < rest->length && (quoted || !char_is_blank(rest->at[i])); i++) {
        bool doubled = quoted && span_starts(span_from(*rest, i), "\"\"");
        if (rest->at[i] == '"' && !doubled)
            quoted = !quoted;
        else
            g_string_append_c(text, rest->at[i]);
        i += doubled;
    }
    *rest = span_from(*rest, i);
    return !quoted;
}

bool path_key_skip_word(Span *rest) {
    Span ahead = span_trim(*rest);
    if (ahead.length == 0 || *ahead.at == '#')
        return false;
    g_autoptr(GString) word = g_string_new("");
    (void)take_quoted(&ahead, word);
    *rest = span_from(*rest, (size_t)(ahead.at - rest->at));
    return true;
}

static bool read_define(KeyReader *reader) {
    reader->rest = span_trim(reader->rest);
    const char *at = reader->rest.at;
    g_autoptr(GString) text = g_string_new("");
    if (!take_quoted(&reader->rest, text))
        return source_error(reader->source, at, reader->err, "this quote is never closed");
    size_t name = strcspn(text->str, "=");
    if (name == 0 || *at == '#' || name == text->len || strlen(text->str) != text->len)
        return source_error(reader->source, at, reader->err,
                            "expected NAME=VALUE, with no blank beside the =");
    for (guint i = 0; i < reader->defines->len; i++)
        if (strncmp(reader->defines->pdata[i], text->str, name + 1) == 0)
            return source_error(reader->source, at, reader->err, "'%.*s' is defined twice",
                                (int)name, text->str);
    g_ptr_array_add(reader->defines, g_strdup(text->str));
    return reader->defines->len <= MOST_DEFINES ||
           source_error(reader->source, at, reader->err, "a key has at most %d defines",
                        MOST_DEFINES);
}

static bool read_mark(KeyReader *reader) {
    const char *at = span_trim(reader->rest).at;
    Span word = {at, 0};
    (void)span_next_word(&reader->rest, &word);
    g_autofree char *digits = g_strndup(word.at, word.length);
    guint64 mark = 0;
    if (!g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &mark, NULL))
        return source_error(reader->source, at, reader->err,
                            "a mark is %d hexadecimal digits, as the window writes them",
                            MARK_DIGITS);
    reader->key->mark = (uint32_t)mark;
    return true;
}

static bool read_part(KeyReader *reader, Span word) {
    PathKey *key = reader->key;
    switch (span_find(word, PARTS)) {
    case -1:
        return source_unknown(reader->source, word, "part of a key", PARTS, reader->err);
    case PART_TIME:
        return give(reader, word, &key->scene_time.given) &&
               take_number(reader, "the scene's time", -MOST_SCENE_SECONDS, MOST_SCENE_SECONDS,
                           &key->scene_time.value);
    case PART_SUN:
        return give(reader, word, &key->sun.given) && read_sun(reader, &key->sun);
    case PART_FOG:
        return read_fog(reader, word, &key->fog);
    case PART_EXPOSURE:
        return give(reader, word, &key->exposure.given) &&
               take_number(reader, "the exposure", -MOST_STOPS, MOST_STOPS, &key->exposure.value);
    case PART_FOCUS:
        return give(reader, word, &key->focus.given) &&
               take_distance(reader, "the distance in focus", &key->focus.value);
    case PART_DEFINE:
        return read_define(reader);
    case PART_MARK:
        return give(reader, word, &key->has_mark) && read_mark(reader);
    default:
        return camera_text_part(&reader->camera, reader->source, word, &reader->rest, reader->err);
    }
}

bool path_key_parse(PathKey *key, const Source *source, const char *place, Span rest, Error *err) {
    *key = (PathKey){.place = place};
    KeyReader reader = {key, source, rest, err, CAMERA_TEXT_EMPTY, .defines = g_ptr_array_new()};
    CameraText *camera = &reader.camera;
    bool ok = take_number(&reader, "the key's time in seconds", 0, PATH_MAX_SECONDS, &key->time);
    const char *start = span_trim(reader.rest).at;
    for (Span word; ok && span_next_word(&reader.rest, &word);)
        ok = read_part(&reader, word);
    ok = ok && camera_text_complete(camera, source, start, err);
    key->camera = camera->camera;
    key->written = address_copy(&key->camera.at);
    key->fov = camera->has_fov ? camera->fov : 0;
    g_ptr_array_add(reader.defines, NULL);
    key->defines = (char **)g_ptr_array_free(reader.defines, false);
    return ok && ((camera->has_eye && camera->has_target) ||
                  source_error(source, place, err, "this key has no %s",
                               camera->has_eye ? "target" : "eye"));
}

void path_key_finish(PathKey *key) {
    address_finish(&key->camera.at);
    address_finish(&key->written);
    g_clear_pointer(&key->defines, g_strfreev);
}

static void append_number(GString *line, const char *name, bool given, double value) {
    if (given)
        g_string_append_printf(line, "  %s %s", name, camera_text_exact(value).text);
}

static void append_vector(GString *line, const char *name, Vec3 v) {
    g_string_append_printf(line, "  %s %s %s %s", name, camera_text_exact(v.x).text,
                           camera_text_exact(v.y).text, camera_text_exact(v.z).text);
}

static void append_define(GString *line, const char *define) {
    g_autoptr(GString) text = g_string_new(define);
    const char *quote = *define == '#' || strpbrk(define, "\" \t\n\v\f\r") ? "\"" : "";
    g_string_replace(text, "\"", "\"\"", 0);
    g_string_append_printf(line, "  define %s%s%s", quote, g_strdelimit(text->str, "\r\n", ' '),
                           quote);
}

static void append_address(GString *line, const Scene *scene, const Address *address) {
    Address labelled = address_copy(address);
    uint32_t mark = 0;
    bool marked = address_use_labels(scene, &labelled, &(Error){0}) &&
                  mark_find(scene, &labelled, &mark, &(Error){0});
    g_autofree char *text = address_format(&labelled);
    g_string_append_printf(line, "  at %s", text);
    if (marked)
        g_string_append_printf(line, " mark %0*x", MARK_DIGITS, mark);
    address_finish(&labelled);
}

char *path_key_format(const Scene *scene, const PathKey *key) {
    const Camera *camera = &key->camera;
    const FogSetting *fog = &key->fog;
    GString *line = g_string_new("key ");
    g_string_append(line, camera_text_exact(key->time).text);
    append_vector(line, "eye", camera->eye);
    append_vector(line, "target", camera->target);
    append_vector(line, "up", camera->up);
    append_number(line, "fov", key->fov > 0, key->fov);
    if (camera->at.length > 0)
        append_address(line, scene, &camera->at);
    append_number(line, "time", key->scene_time.given, key->scene_time.value);
    if (key->sun.given)
        append_vector(line, key->sun.of_camera ? "sun " SUN_OF_CAMERA : "sun", key->sun.value);
    append_number(line, "fog", fog->given && (fog->value > 0 || fog->distance == 0), fog->value);
    append_number(line, "fog " FOG_DISTANCE, fog->given && fog->distance > 0, fog->distance);
    append_number(line, "exposure", key->exposure.given, key->exposure.value);
    append_number(line, "focus", key->focus.given, key->focus.value);
    for (char **define = key->defines; define && *define; define++)
        append_define(line, *define);
    return g_string_free(g_string_append_c(line, '\n'), false);
}
