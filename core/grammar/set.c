#include "core/grammar/set.h"

#include <string.h>

#include <glib.h>

#include "core/grammar/light.h"
#include "core/grammar/lighting/formula_reader.h"
#include "core/grammar/materials/tags.h"
#include "core/grammar/pool.h"

typedef struct Key Key;
struct Key {
    const char *name;
    bool (*read)(Reader *reader, const Key *key, Span value, SetStatement *set);
    size_t offset, size, head;
    bool shapes_derivation;
    bool unchecked; // by Structure Synth as it builds, so a wrong value only gives a warning
    const char *const *choices;
    double below;       // unless 0, a number must lie between 0 and this
    double least, most; // or from one to the other, if they differ
};

static bool read_count(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    double count = INFINITY;
    if (!span_is(value, "unlimited") && !operand_read_whole(reader, value, &count))
        return false;
    set->value.count = (CountSetting){true, count < 0x1p63 ? (uint64_t)fmax(count, 0) : UNLIMITED};
    return true;
}

static bool read_number(Reader *reader, const Key *key, Span value, SetStatement *set) {
    double number = 0;
    if (!operand_read_constant(reader, value, &number))
        return false;
    set->value.number = (NumberSetting){true, number};
    if (key->below > 0 && !(number > 0 && number < key->below))
        return reader_error(reader, value.at, "'%s' must be above 0 and below %g", key->name,
                            key->below);
    return key->least == key->most || (number >= key->least && number <= key->most) ||
           reader_error(reader, value.at, "'%s' must be from %g to %g", key->name, key->least,
                        key->most);
}

static bool read_choice(Reader *reader, const Key *key, Span value, SetStatement *set) {
    set->value.choice = (ChoiceSetting){true, span_find(value, key->choices)};
    return set->value.choice.value >= 0 || reader_unknown(reader, value, "value", key->choices);
}

static bool read_numbers(Reader *reader, Span value, double *numbers, int count) {
    Span words[9];
    if (!formula_split(reader, value, words, count))
        return false;
    for (int i = 0; i < count; i++)
        if (!operand_read_constant(reader, words[i], &numbers[i]))
            return false;
    return true;
}

static bool read_vector(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    double v[3] = {0};
    bool ok = read_numbers(reader, value, v, 3);
    set->value.vector = (VectorSetting){true, {v[0], v[1], v[2]}};
    return ok;
}

static bool read_matrix(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    double m[9] = {0};
    bool ok = read_numbers(reader, value, m, 9);
    set->value.matrix =
        (MatrixSetting){true, {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}}};
    return ok;
}

static bool read_light(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    return formula_read(reader, set_light_word(set), value, set);
}

static bool read_text(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    set->value.text =
        (TextSetting){true, reader_add_text(reader, value), reader_place(reader, value.at)};
    return true;
}

// A file that is missing is a fault only if the scene is drawn with it.
static bool read_image_name(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    g_autofree char *path = reader_find_image(reader, value);
    set->value.text = (TextSetting){true, reader_add_text(reader, path ? span_of(path) : value),
                                    reader_place(reader, value.at)};
    return true;
}

static bool read_pool(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    return pool_read(reader, value, &set->value.pool);
}

static bool read_seed(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)key;
    set->kind = span_is(value, "initial") ? SET_SEED_INITIAL : SET_SEED;
    double seed = 0;
    if (set->kind == SET_SEED && !operand_read_whole(reader, value, &seed))
        return false;
    if (seed < INT32_MIN || seed > UINT32_MAX)
        return reader_error(reader, value.at, "a seed must fit in 32 bits");
    set->seed = (uint32_t)(int64_t)seed;
    return true;
}

static bool read_recursion(Reader *reader, const Key *key, Span value, SetStatement *set) {
    (void)reader, (void)key;
    set->kind = span_is(value, "depth") ? SET_VALUE : SET_NOTHING;
    set->shapes_derivation = set->kind == SET_VALUE;
    set->value.choice = (ChoiceSetting){true, true};
    return true;
}

static const char *const GENERATORS[] = {"new", "old", NULL};

#define MEMBER(name)                                                                               \
    .offset = offsetof(Settings, name), .size = sizeof((Settings *)0)->name,                       \
    .head = __alignof__(((Settings *)0)->name)
#define SHAPING(name) MEMBER(name), .shapes_derivation = true

static const Key KEYS[] = {
    {"maxdepth", read_count, SHAPING(max_generations)},
    {"md", read_count, SHAPING(max_generations)},
    {"maxobjects", read_count, SHAPING(max_objects)},
    {"minsize", read_number, SHAPING(min_size)},
    {"maxsize", read_number, SHAPING(max_size)},
    {"seed", read_seed, .shapes_derivation = true},
    {"syncrandom", read_choice, SHAPING(sync_random), .choices = TRUTH_NAMES},
    {"rng", read_choice, SHAPING(old_rng), .choices = GENERATORS},
    {"recursion", read_recursion, SHAPING(depth_first)},
    {"colorpool", read_pool, SHAPING(pool)},

    {"translation", read_vector, MEMBER(translation)},
    {"pivot", read_vector, MEMBER(pivot)},
    {"rotation", read_matrix, MEMBER(rotation)},
    {"scale", read_number, MEMBER(scale)},
    {"perspective-angle", read_number, MEMBER(perspective_angle), .below = 180, .unchecked = true},
    {"eye", read_vector, MEMBER(eye)},
    {"target", read_vector, MEMBER(target)},
    {"up", read_vector, MEMBER(up)},
    {"fov", read_number, MEMBER(fov), .below = 360},
    {"at", read_text, MEMBER(at)},
    {"lens", read_choice, MEMBER(lens), .choices = LENS_NAMES},
    {"shade", read_choice, MEMBER(shade), .choices = SHADE_NAMES},
    {"background", read_light, MEMBER(light.background)},
    {"sky", read_light, MEMBER(light.sky)},
    {"environment", read_image_name, MEMBER(environment)},
    {"sun", read_light, MEMBER(light.sun)},
    {"sun-size", read_light, MEMBER(light.sun_size)},
    {"sun-color", read_light, MEMBER(light.sun_color)},
    {"fog", read_light, MEMBER(light.fog)},
    {"exposure", read_light, MEMBER(light.exposure)},
    {"focus", read_light, MEMBER(light.focus)},

    {"raytracer::light", read_light, MEMBER(light.lamp), .unchecked = true},
    {"raytracer::shadows", read_choice, MEMBER(light.shadows), .choices = TRUTH_NAMES,
     .unchecked = true},
    {"raytracer::phong", read_light, MEMBER(light.phong), .unchecked = true},
    {"raytracer::dof", read_light, MEMBER(light.dof), .unchecked = true},
};
enum { KEY_COUNT = sizeof KEYS / sizeof KEYS[0] };

static bool read_value(Reader *reader, const Key *key, Span value, SetStatement *set) {
    *set = (SetStatement){.kind = SET_VALUE,
                          .key = key->name,
                          .shapes_derivation = key->shapes_derivation,
                          .place = set->place,
                          .offset = key->offset,
                          .size = key->size,
                          .head = key->head};
    if (!key->unchecked)
        return key->read(reader, key, value, set);
    bool may_try = reader->forgiven < NOTES_MAX; // finding each one's place scans the file
    Error *err = reader->err;
    Error fault;
    reader->err = &fault;
    if (!may_try || !key->read(reader, key, value, set)) {
        set->kind = SET_NOTHING;
        reader->forgiven++;
        if (may_try)
            reader_warn(reader, set->place, "'%s' is ignored: %.150s", key->name, fault.message);
    }
    reader->err = err;
    return true;
}

// As in raytracer::TAG::phong. With no tag, `reflection` is for the default material.
static const Key TAG_KEYS[] = {
    {"reflection", read_number, offsetof(TagSettings, reflection), sizeof(NumberSetting), .most = 1,
     .unchecked = true},
    {"phong", read_vector, offsetof(TagSettings, phong), sizeof(VectorSetting), .unchecked = true},
};

static const Key *find_tag_key(Span key, Span *tag) {
    if (!span_starts(key, "raytracer::"))
        return NULL;
    Span rest = span_from(key, strlen("raytracer::"));
    const char *mark = memmem(rest.at, rest.length, "::", 2);
    *tag = mark ? (Span){rest.at, (size_t)(mark - rest.at)} : DEFAULT_TAG;
    for (size_t i = 0; i < sizeof TAG_KEYS / sizeof TAG_KEYS[0]; i++)
        if (span_is(mark ? span_from(rest, tag->length + 2) : rest, TAG_KEYS[i].name))
            return &TAG_KEYS[i];
    return NULL;
}

// Structure Synth's words allow a rule named /, so an operator joins words only in a later reading.
bool set_value_goes_on(const Reader *reader, Span key, Span value, Span next) {
    bool has_kind = (span_is(key, "sun") && light_take_camera(&value)) ||
                    (span_is(key, "fog") && light_take_distance(&value));
    if (has_kind && value.length == 0)
        return true;
    if (span_is(key, "sky"))
        return value.at[value.length - 1] == ',' || span_is(next, ",");
    if (reader->strict || (next.length > 1 && span_number(value, &(double){0})))
        return false;
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (span_is(key, KEYS[i].name))
            return KEYS[i].read == read_light && !KEYS[i].unchecked && formula_goes_on(value, next);
    return false;
}

bool set_read(Reader *reader, Span key, Span value, SetStatement *set) {
    *set = (SetStatement){.kind = SET_NOTHING, .key = "", .place = reader_place(reader, key.at)};
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (span_is(key, KEYS[i].name))
            return read_value(reader, &KEYS[i], value, set) &&
                   formula_check_uses(reader, set_light_word(set), set);
    Span tag;
    const Key *tag_key = find_tag_key(key, &tag);
    if (tag_key) {
        SetStatement own = *set;
        if (read_value(reader, tag_key, value, &own) && own.kind == SET_VALUE)
            memcpy((char *)tag_settings(reader, tag) + own.offset, &own.value, own.size);
        return true;
    }
    if (span_starts(key, "raytracer::") || span_is(key, "template") || span_is(key, "opengl")) {
        reader_warn(reader, set->place, "Thicket ignores the setting '%.*s'", SPAN_QUOTED(key));
        return true;
    }
    Suggestion suggestion = {.word = key};
    for (size_t i = 0; i < KEY_COUNT; i++)
        suggestion_offer(&suggestion, KEYS[i].name);
    suggestion_offer(&suggestion, "material");
    return reader_error(reader, key.at, "unknown setting '%.*s'%s", SPAN_QUOTED(key),
                        suggestion.hint);
}
