#include "core/script/step.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/image.h"
#include "core/tree/stats.h"

// The share of pixels that may differ from a golden picture, unless the script says otherwise.
static const double GOLDEN_SHARE = 0.005;

const char *const MEASURE_NAMES[] = {
    "agreement", "holes",   "leaks", "strays",   "coverage", "difference", "psnr",    "same",
    "image",     "flicker", "nodes", "children", "dropped",  "pending",    "settled", NULL};
const char *const COMPARISON_NAMES[] = {">=", "<=", ">", "<", "==", NULL};
static const char *const ENGINE_NAMES[] = {"gpu", "reference", NULL};
// After the first, in the order of TreeFault's bits.
static const char *const FAULT_NAMES[] = {"none",       "no-history",      "no-evidence",
                                          "no-pyramid", "wrong-transform", NULL};

typedef struct Reader Reader;

typedef struct {
    const char *name;
    bool (*parse)(Reader *reader);
    double min, max;
    const char *const *choices;
} Syntax;

struct Reader {
    const Source *source;
    const Syntax *syntax;
    Span rest;
    Step *step;
    Error *err;
};

static bool at_end(const Reader *reader) {
    Span rest = reader->rest, word;
    return !span_next_word(&rest, &word);
}

static bool take_keyword(Reader *reader, const char *keyword) {
    Span rest = reader->rest, word;
    if (!span_next_word(&rest, &word) || !span_is(word, keyword))
        return false;
    reader->rest = rest;
    return true;
}

static bool take_word(Reader *reader, const char *what, Span *word) {
    const char *end = reader->rest.at;
    return (span_next_word(&reader->rest, word) && word->length > 0) ||
           source_error(reader->source, end, reader->err, "expected %s", what);
}

static bool take_choice(Reader *reader, const char *what, const char *const *names, int *choice) {
    const char *end = reader->rest.at;
    Span word;
    if (!span_next_word(&reader->rest, &word))
        return source_error(reader->source, end, reader->err, "expected the %s, such as %s", what,
                            names[0]);
    *choice = span_find(word, names);
    return *choice >= 0 || source_unknown(reader->source, word, what, names, reader->err);
}

static bool take_number(Reader *reader, const char *what, double min, double max, double *value) {
    const char *at = span_trim(reader->rest).at;
    if (!camera_text_number(reader->source, &reader->rest, "a number", value, reader->err))
        return false;
    return (*value >= min && *value <= max) ||
           source_error(reader->source, at, reader->err,
                        "%s must be from %.10g to %.10g, not %.10g", what, min, max, *value);
}

static bool take_whole(Reader *reader, const char *what, double min, double max, double *value) {
    const char *at = span_trim(reader->rest).at;
    return take_number(reader, what, min, max, value) &&
           (*value == floor(*value) || source_error(reader->source, at, reader->err,
                                                    "%s must be whole, not %g", what, *value));
}

static bool take_int(Reader *reader, const char *what, int min, int max, int *value) {
    double number;
    if (!take_whole(reader, what, min, max, &number))
        return false;
    *value = (int)number;
    return true;
}

static bool set_name(Reader *reader, Span first, const char *joint, Span second) {
    if (asprintf(&reader->step->name, "%.*s%s%.*s", (int)first.length, first.at, joint,
                 (int)second.length, second.at) >= 0)
        return true;
    reader->step->name = NULL;
    error_out_of_memory(reader->err);
    return false;
}

static bool set_file(Reader *reader, Span word) {
    const char *script = reader->source->name, *slash = strrchr(script, '/');
    Span folder = {script, slash && word.at[0] != '/' ? (size_t)(slash + 1 - script) : 0};
    return set_name(reader, folder, "", word);
}

static bool parse_nothing(Reader *reader) {
    (void)reader;
    return true;
}

static bool parse_name(Reader *reader) {
    Span word;
    return take_word(reader, "a name", &word) && set_name(reader, word, "", span_of(""));
}

static bool parse_number(Reader *reader) {
    const Syntax *syntax = reader->syntax;
    return take_number(reader, syntax->name, syntax->min, syntax->max, &reader->step->number);
}

static bool parse_whole(Reader *reader) {
    const Syntax *syntax = reader->syntax;
    return take_whole(reader, syntax->name, syntax->min, syntax->max, &reader->step->number);
}

static bool parse_whole_or_default(Reader *reader) {
    return take_keyword(reader, "default") || parse_whole(reader);
}

static bool parse_choice(Reader *reader) {
    return take_choice(reader, reader->syntax->name, reader->syntax->choices,
                       &reader->step->choice);
}

// A plain word that names no file beside the script is a built-in scene.
static bool parse_scene(Reader *reader) {
    Span word;
    if (!take_word(reader, "a scene file or the name of a built-in scene", &word) ||
        !set_file(reader, word))
        return false;
    if (memchr(word.at, '.', word.length) || memchr(word.at, '/', word.length) ||
        access(reader->step->name, F_OK) == 0)
        return true;
    free(reader->step->name);
    return set_name(reader, word, "", span_of(""));
}

static bool parse_define(Reader *reader) {
    Span name, value;
    if (!span_next_word(&reader->rest, &name))
        return true;
    if (memchr(name.at, '=', name.length))
        return set_name(reader, name, "", span_of(""));
    take_keyword(reader, "=");
    return take_word(reader, "a value, as in: define NAME=VALUE", &value) &&
           set_name(reader, name, "=", value);
}

static bool parse_size(Reader *reader) {
    Step *step = reader->step;
    Reader width = *reader;
    Span rest = span_trim(reader->rest), word, ahead = rest;
    bool glued = span_next_word(&ahead, &word) && memchr(word.at, 'x', word.length);
    if (glued) {
        span_split(&rest, 'x', &width.rest);
        reader->rest = rest;
    }
    if (!take_int(glued ? &width : reader, "the width", 1, IMAGE_MAX_SIDE, &step->width) ||
        !take_int(reader, "the height", 1, IMAGE_MAX_SIDE, &step->height))
        return false;
    return step->width * step->height <= IMAGE_MAX_PIXELS ||
           source_error(reader->source, step->text.at, reader->err,
                        "a picture has at most %d pixels", IMAGE_MAX_PIXELS);
}

static bool parse_camera(Reader *reader) {
    Span rest = reader->rest;
    reader->rest = span_from(rest, rest.length);
    return camera_text_parse(&reader->step->camera, reader->source, rest, reader->err);
}

// The words after `hold N`, `play N` or `fly FILE`.
static bool parse_selection(Reader *reader) {
    enum { SKIP, EVERY, FROM, TO };
    static const char *const OF_FLIGHT[] = {"skip", "every", "from", "to", NULL};
    static const char *const OF_OTHERS[] = {"skip", "every", NULL};
    Step *step = reader->step;
    int *fields[] = {&step->skip, &step->every, &step->first, &step->last};
    while (!at_end(reader)) {
        int which = 0;
        if (!take_choice(reader, "word", step->path ? OF_FLIGHT : OF_OTHERS, &which) ||
            !take_int(reader, OF_FLIGHT[which], which == EVERY, SCRIPT_MAX_FRAMES, fields[which]))
            return false;
    }
    return true;
}

static bool parse_count(Reader *reader) {
    if (!take_int(reader, "the number of frames", 1, SCRIPT_MAX_FRAMES, &reader->step->last))
        return false;
    reader->step->first = 1;
    if (reader->step->kind != STEP_RUN)
        return parse_selection(reader);
    reader->step->skip = reader->step->last - 1;
    return true;
}

static bool parse_fly(Reader *reader) {
    Step *step = reader->step;
    Span word;
    if (!take_word(reader, "a path file", &word) || !set_file(reader, word))
        return false;
    step->last = PATH_END;
    step->path = path_load(step->name, reader->err);
    return step->path && parse_selection(reader);
}

static bool parse_golden(Reader *reader) {
    Span word;
    reader->step->comparison = IS_AT_MOST;
    reader->step->number = GOLDEN_SHARE;
    return take_word(reader, "a PNG file", &word) && set_file(reader, word) &&
           (!take_keyword(reader, "within") ||
            take_number(reader, "the share of pixels", 0, 1, &reader->step->number));
}

// The number may follow the sign with no blank between.
static bool take_comparison(Reader *reader) {
    Span rest = span_trim(reader->rest);
    for (Comparison i = 0; i < COMPARISONS; i++)
        if (span_starts(rest, COMPARISON_NAMES[i])) {
            reader->step->comparison = i;
            reader->rest = span_from(rest, strlen(COMPARISON_NAMES[i]));
            return true;
        }
    return source_error(reader->source, rest.at, reader->err, "expected >=, <=, >, < or ==");
}

static bool parse_bound(Reader *reader) {
    Step *step = reader->step;
    const char *name = MEASURE_NAMES[step->measure];
    bool counts = step->measure == MEASURE_PSNR ||
                  (step->measure >= MEASURE_NODES && step->measure <= MEASURE_PENDING);
    if (!take_comparison(reader) || !take_number(reader, name, 0, counts ? 1e18 : 1, &step->number))
        return false;
    if (step->measure < MEASURE_FLICKER && take_keyword(reader, "with"))
        return parse_name(reader);
    return (step->measure != MEASURE_DIFFERENCE && step->measure != MEASURE_PSNR) ||
           source_error(reader->source, reader->rest.at, reader->err,
                        "%s needs a picture to compare with: add 'with NAME'", name);
}

static bool take_measure(Reader *reader) {
    Reader name = *reader;
    name.rest = span_trim(name.rest);
    size_t length = 0;
    while (length < name.rest.length && char_is_word(name.rest.at[length]))
        length++;
    reader->rest = span_from(name.rest, length);
    name.rest.length = length;
    int measure = 0;
    bool known = take_choice(&name, "measure", MEASURE_NAMES, &measure);
    reader->step->measure = (Measure)measure;
    return known;
}

static bool parse_expect(Reader *reader) {
    Step *step = reader->step;
    if (!take_measure(reader))
        return false;
    if (step->measure == MEASURE_IMAGE)
        return parse_golden(reader);
    if (step->measure != MEASURE_SAME && step->measure != MEASURE_SETTLED)
        return parse_bound(reader);
    step->comparison = IS_EQUAL;
    step->number = step->measure == MEASURE_SETTLED;
    return step->measure == MEASURE_SETTLED || parse_name(reader);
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
    [STEP_SAMPLES] = {"samples", parse_whole_or_default, .min = 1, .max = 4096},
    [STEP_TIME] =    {"time",    parse_number, .min = -1e9, .max = 1e9},
    [STEP_FPS] =     {"fps",     parse_number, .min = 0.001, .max = 1000},
    [STEP_CAMERA] =  {"camera",  .parse = parse_camera},
    [STEP_ENGINE] =  {"engine",  parse_choice, .choices = ENGINE_NAMES},
    [STEP_NODES] =   {"nodes",   parse_whole_or_default, .min = TREE_MIN_SLOTS, .max = 1 << 28},
    [STEP_FAULT] =   {"fault",   parse_choice, .choices = FAULT_NAMES},
    [STEP_RESET] =   {"reset",   .parse = parse_nothing},
    [STEP_SETTLE] =  {"settle",  .parse = parse_nothing},
    [STEP_RUN] =     {"run",     .parse = parse_count},
    [STEP_HOLD] =    {"hold",    .parse = parse_count},
    [STEP_PLAY] =    {"play",    .parse = parse_count},
    [STEP_FLY] =     {"fly",     .parse = parse_fly},
    [STEP_KEEP] =    {"keep",    .parse = parse_name},
    [STEP_EXPECT] =  {"expect",  .parse = parse_expect},
    [STEP_CASE] =    {"case",    .parse = parse_name},
};
// clang-format on

static Span without_comment(Span line) {
    Span rest = line, word;
    const char *end = line.at;
    while (span_next_word(&rest, &word))
        end = rest.at;
    return span_trim((Span){line.at, (size_t)(end - line.at)});
}

bool step_parse(Step *step, const Source *source, Span line, Error *err) {
    *step = (Step){.text = without_comment(line), .every = 1};
    Reader reader = {source, NULL, step->text, step, err};
    const char *names[STEP_KINDS + 1] = {0};
    for (int kind = 0; kind < STEP_KINDS; kind++)
        names[kind] = SYNTAX[kind].name;
    int kind = 0;
    if (!take_choice(&reader, "command", names, &kind))
        return false;
    step->kind = (StepKind)kind;
    reader.syntax = &SYNTAX[kind];
    Span extra;
    return reader.syntax->parse(&reader) &&
           (!span_next_word(&reader.rest, &extra) ||
            source_error(source, extra.at, err, "unexpected '%.*s' after this %s command",
                         SPAN_QUOTED(extra), names[kind]));
}

void step_finish(Step *step) {
    free(step->name);
    address_finish(&step->camera.camera.at);
    path_destroy(step->path);
}

bool step_blame(const Script *script, const Step *step, Error *err) {
    if (err->line > 0)
        return false;
    Error cause = *err;
    source_error(&script->source, step->text.at, err, "%s%s%s", cause.file,
                 cause.file[0] ? ": " : "", cause.message);
    err->kind = cause.kind;
    return false;
}
