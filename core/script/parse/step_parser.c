#include "core/script/parse/step_parser.h"

#include <string.h>
#include <unistd.h>

#include "core/base/files/panorama_file.h"
#include "core/grammar/color.h"
#include "core/script/parse/expect_parser.h"

struct Syntax {
    const char *name;
    bool (*parse)(LineReader *reader); // NULL if the command takes no words
    double min, max;
    const char *const *choices;
};

static bool parse_number(LineReader *reader) {
    const Syntax *syntax = reader->syntax;
    return line_number(reader, syntax->name, syntax->min, syntax->max, &reader->step->number);
}

static bool parse_whole(LineReader *reader) {
    const Syntax *syntax = reader->syntax;
    return line_whole(reader, syntax->name, syntax->min, syntax->max, &reader->step->number);
}

static bool parse_whole_or_default(LineReader *reader) {
    return line_keyword(reader, "default") || parse_whole(reader);
}

static bool parse_bounces(LineReader *reader) {
    reader->step->number = DEFAULT_BOUNCES;
    return parse_whole_or_default(reader);
}

static bool parse_choice(LineReader *reader) {
    return line_choice(reader, reader->syntax->name, reader->syntax->choices,
                       &reader->step->choice);
}

static bool parse_switch(LineReader *reader) {
    bool on = line_keyword(reader, "on");
    reader->step->choice = on;
    return on || line_keyword(reader, "off") || line_keyword(reader, "default") ||
           parse_choice(reader);
}

// A plain word that names no file beside the script is a built-in scene.
static bool parse_scene(LineReader *reader) {
    Span word;
    if (!line_take(reader, "a scene file or the name of a built-in scene", &word) ||
        !line_set_file(reader, word))
        return false;
    if (memchr(word.at, '.', word.length) || memchr(word.at, '/', word.length) ||
        access(reader->step->name, F_OK) == 0)
        return true;
    g_free(reader->step->name);
    return line_set_name(reader, word);
}

static bool parse_define(LineReader *reader) {
    Span name, value;
    if (!span_next_word(&reader->rest, &name))
        return true;
    if (memchr(name.at, '=', name.length))
        return line_set_name(reader, name);
    line_keyword(reader, "=");
    if (!line_take(reader, "a value, as in: define NAME=VALUE", &value))
        return false;
    reader->step->name =
        g_strdup_printf("%.*s=%.*s", (int)name.length, name.at, (int)value.length, value.at);
    return true;
}

static bool parse_size(LineReader *reader) {
    Step *step = reader->step;
    LineReader width = *reader;
    Span rest = span_trim(reader->rest), word, ahead = rest;
    bool glued = span_next_word(&ahead, &word) && memchr(word.at, 'x', word.length);
    if (glued) {
        span_split(&rest, 'x', &width.rest);
        reader->rest = rest;
    }
    if (!line_int(glued ? &width : reader, "the width", 1, PICTURE_MAX_SIDE, &step->width) ||
        !line_int(reader, "the height", 1, PICTURE_MAX_SIDE, &step->height))
        return false;
    return step->width * step->height <= PICTURE_MAX_PIXELS ||
           source_error(reader->source, step->text.at, reader->err,
                        "a picture has at most %d pixels", PICTURE_MAX_PIXELS);
}

static bool parse_camera(LineReader *reader) {
    Span rest = reader->rest;
    reader->rest = span_from(rest, rest.length);
    return camera_text_parse(&reader->step->camera, reader->source, rest, reader->err);
}

static bool parse_faults(LineReader *reader) {
    do {
        int name = 0;
        if (!line_choice(reader, "fault", FAULT_NAMES, &name))
            return false;
        reader->step->faults = fault_add(reader->step->faults, name);
    } while (!line_at_end(reader));
    return true;
}

// A colour such as #369 starts no comment, so the command may reach beyond its first #.
static void extend_over_colors(LineReader *reader, int most) {
    Step *step = reader->step;
    const char *at = reader->rest.at;
    Span rest = {at, strcspn(at, "\n")};
    for (int count = 0; count < most && (rest = span_trim(rest)).length > 0; count++) {
        Span word = {rest.at, strcspn(rest.at, " \t\n,")};
        if (count > 0 && word.at[0] == '#' && !color_parse(word, &(Rgb){0}, &(float){1}))
            break;
        size_t length = word.length + (word.at[word.length] == ',');
        if (word.at + length > step->text.at + step->text.length)
            step->text.length = (size_t)(word.at + length - step->text.at);
        rest = span_from(rest, length < rest.length ? length : rest.length);
    }
    reader->rest = span_from(step->text, (size_t)(at - step->text.at));
}

static bool parse_light(LineReader *reader) {
    Step *step = reader->step;
    LightWord word = (LightWord)step->choice;
    if (line_keyword(reader, "default"))
        return true;
    if (word == LIGHT_BACKGROUND || word == LIGHT_SUN_COLOR || word == LIGHT_SKY)
        extend_over_colors(reader, word == LIGHT_SKY ? 3 : 1);
    Span value = span_trim(reader->rest), unquoted = value;
    if (value.length > 0 && value.at[0] == '"' && span_next_word(&reader->rest, &unquoted) &&
        line_at_end(reader))
        value = unquoted;
    reader->rest = span_from(reader->rest, reader->rest.length);
    step->light = value;
    return light_parse(&(Light){0}, word, value, reader->err) ||
           source_error(reader->source, value.at, reader->err, "%s", reader->err->message);
}

static bool parse_environment(LineReader *reader) {
    Step *step = reader->step;
    Span word;
    if (line_keyword(reader, "default"))
        return true;
    if (!line_take(reader, "an .exr or .hdr file", &word) || !line_set_file(reader, word))
        return false;
    step->environment = panorama_file_read(step->name, reader->err);
    return step->environment != NULL;
}

// The words after `hold N`, `play N`, `turn N` or `fly FILE`.
static bool parse_selection(LineReader *reader) {
    enum { SKIP, EVERY, FROM, TO, BY = FROM };
    static const char *const OF_FLIGHT[] = {"skip", "every", "from", "to", NULL};
    static const char *const OF_TURN[] = {"skip", "every", "by", NULL};
    static const char *const OF_OTHERS[] = {"skip", "every", NULL};
    Step *step = reader->step;
    int *fields[] = {&step->skip, &step->every, &step->first, &step->last};
    bool turns = step->kind == STEP_TURN, ok = true;
    const char *const *words = step->path ? OF_FLIGHT : turns ? OF_TURN : OF_OTHERS;
    for (int which = 0; ok && !line_at_end(reader);)
        ok = line_choice(reader, "word", words, &which) &&
             (turns && which == BY
                  ? line_number(reader, "the degrees a frame", -360, 360, &step->number)
                  : line_int(reader, words[which], which == EVERY, SCRIPT_MAX_FRAMES,
                             fields[which]));
    return ok;
}

static bool parse_count(LineReader *reader) {
    if (!line_int(reader, "the number of frames", 1, SCRIPT_MAX_FRAMES, &reader->step->last))
        return false;
    reader->step->first = 1;
    if (reader->step->kind != STEP_RUN)
        return parse_selection(reader);
    reader->step->skip = reader->step->last - 1;
    return true;
}

// Its frames count from 0, as those of --turntable do.
static bool parse_turn(LineReader *reader) {
    Step *step = reader->step;
    step->number = 1;
    if (!parse_count(reader))
        return false;
    step->first--;
    step->last--;
    return true;
}

static bool parse_fly(LineReader *reader) {
    Step *step = reader->step;
    Span word;
    if (!line_take(reader, "a path file", &word) || !line_set_file(reader, word))
        return false;
    step->last = PATH_END;
    step->path = path_load(step->name, reader->err);
    return step->path && parse_selection(reader);
}

// clang-format off
static const Syntax SYNTAX[STEP_KINDS] = {
    [STEP_SCENE] =   {"scene",   .parse = parse_scene},
    [STEP_SEED] =    {"seed",    parse_whole, .min = INT32_MIN, .max = UINT32_MAX},
    [STEP_DEFINE] =  {"define",  .parse = parse_define},
    [STEP_BUDGET] =  {"budget",  parse_whole_or_default, .min = 1, .max = 2000000},
    [STEP_SIZE] =    {"size",    .parse = parse_size},
    [STEP_LENS] =    {"lens",    parse_choice, .choices = LENS_NAMES},
    [STEP_FOV] =     {"fov",     parse_number, .min = 0.001, .max = 360},
    [STEP_TILT] =    {"tilt",    parse_number, .min = -180, .max = 180},
    [STEP_SHADE] =   {"shade",   parse_choice, .choices = SHADE_NAMES},
    [STEP_SAMPLES] = {"samples", parse_whole_or_default, .min = 1, .max = RENDERER_MOST_PATHS},
    [STEP_BOUNCES] = {"bounces", parse_bounces, .min = 0, .max = MOST_BOUNCES},
    [STEP_TEMPORAL] = {"temporal", parse_switch, .choices = TRUTH_NAMES},
    [STEP_TIME] =    {"time",    parse_number, .min = -1e9, .max = 1e9},
    [STEP_FPS] =     {"fps",     parse_number, .min = 0.001, .max = 1000},
    [STEP_CAMERA] =  {"camera",  .parse = parse_camera},
    [STEP_LIGHT] =   {"sun",     .parse = parse_light}, // or any other of LIGHT_NAMES
    [STEP_ENVIRONMENT] = {"environment", .parse = parse_environment},
    [STEP_ENGINE] =  {"engine",  parse_choice, .choices = ENGINE_NAMES},
    [STEP_NODES] =   {"nodes",   parse_whole_or_default, .min = TREE_MIN_SLOTS, .max = 1 << 28},
    [STEP_FAULT] =   {"fault",   .parse = parse_faults},
    [STEP_RESET] =   {.name = "reset"},
    [STEP_SETTLE] =  {.name = "settle"},
    [STEP_RUN] =     {"run",     .parse = parse_count},
    [STEP_HOLD] =    {"hold",    .parse = parse_count},
    [STEP_PLAY] =    {"play",    .parse = parse_count},
    [STEP_TURN] =    {"turn",    .parse = parse_turn},
    [STEP_FLY] =     {"fly",     .parse = parse_fly},
    [STEP_KEEP] =    {"keep",    .parse = line_name},
    [STEP_EXPECT] =  {"expect",  .parse = expect_parse},
    [STEP_MEASURE] = {"measure", .parse = expect_parse_columns},
    [STEP_CASE] =    {"case",    .parse = line_name},
};
// clang-format on

static Span without_comment(Span line) {
    Span rest = line, word;
    const char *end = line.at;
    while (span_next_word(&rest, &word))
        end = rest.at;
    return span_trim((Span){line.at, (size_t)(end - line.at)});
}

static bool take_command(LineReader *reader) {
    const char *names[STEP_KINDS + LIGHT_WORDS] = {0};
    for (int i = 0; i < STEP_KINDS + LIGHT_WORDS - 1; i++)
        names[i] = i < STEP_KINDS ? SYNTAX[i].name : LIGHT_NAMES[i - STEP_KINDS + 1];
    int found = 0;
    if (!line_choice(reader, "command", names, &found))
        return false;
    reader->step->kind = found < STEP_KINDS ? (StepKind)found : STEP_LIGHT;
    reader->step->choice = found < STEP_KINDS ? 0 : found - STEP_KINDS + 1;
    reader->syntax = &SYNTAX[reader->step->kind];
    return true;
}

bool step_parse(Step *step, const Source *source, Span line, Error *err) {
    *step = (Step){.text = without_comment(line), .every = 1};
    LineReader reader = {source, NULL, step->text, step, err};
    Span extra;
    return take_command(&reader) && (!reader.syntax->parse || reader.syntax->parse(&reader)) &&
           (!span_next_word(&reader.rest, &extra) ||
            source_error(source, extra.at, err, "unexpected '%.*s' after this command",
                         SPAN_QUOTED(extra)));
}
