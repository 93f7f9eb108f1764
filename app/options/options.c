#include "app/options/options.h"

#include <getopt.h>
#include <stb_ds.h>
#include <string.h>

#include "app/options/option_format.h"
#include "app/report.h"
#include "core/base/text/source.h"
#include "core/scene/animated_table.h"

enum { FIRST_ROW_CODE = 256 }; // above every letter

static const Size DEFAULT_SIZES[LENS_KINDS] = {
    [LENS_PERSPECTIVE] = {1280, 720},
    [LENS_FISHEYE360] = {1280, 720},
    [LENS_DOME] = {1024, 1024},
    [LENS_EQUIRECT] = {2048, 1024},
};

// One command's rows, in the two forms that getopt_long takes.
typedef struct {
    struct option longs[OPTIONS_MAX_ROWS];
    char letters[2 * OPTIONS_MAX_ROWS];
} Syntax;

static Syntax syntax_of(CommandFlag command) {
    Syntax syntax = {.letters = ":"};
    struct option *next = syntax.longs;
    char *letter = syntax.letters + 1;
    for (const OptionRow *row = OPTION_ROWS; row->name; row++) {
        if (!(row->commands & command))
            continue;
        *next++ = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                  FIRST_ROW_CODE + (int)(row - OPTION_ROWS)};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && row->value)
            *letter++ = ':';
    }
    return syntax;
}

static const OptionRow *row_of(CommandFlag command, int code) {
    if (code >= FIRST_ROW_CODE)
        return &OPTION_ROWS[code - FIRST_ROW_CODE];
    for (const OptionRow *row = OPTION_ROWS; code && row->name; row++)
        if (row->letter == code && row->commands & command)
            return row;
    return NULL;
}

static bool refuse_unknown(CommandFlag command, const char *name, const char *word, Error *err) {
    Nearest nearest = {.word = {word + 2, strcspn(word + 2, "=")}};
    for (const OptionRow *row = OPTION_ROWS; row->name; row++)
        if (row->commands & command)
            nearest_offer(&nearest, row->name);
    if (nearest.name)
        return error_input(err, "%s has no option '%s'; did you mean '--%s'?", name, word,
                           nearest.name);
    return error_input(err, "%s has no option '%s'; see 'thicket %s --help'", name, word, name);
}

// Says why getopt_long returned '?' or ':'.
static bool refuse(CommandFlag command, char **argv, Error *err) {
    const OptionRow *row = row_of(command, optopt);
    if (row && row->value)
        return error_input(err, "%s needs a value: %s", argv[optind - 1], row->value);
    if (row)
        return error_input(err, "--%s takes no value", row->name);
    if (optopt)
        return error_input(err, "%s has no option '-%c'; see 'thicket %s --help'", argv[0], optopt,
                           argv[0]);
    return refuse_unknown(command, argv[0], argv[optind - 1], err);
}

static bool take(Options *options, const OptionRow *row, Error *err) {
    const char *text = row->value ? optarg : "";
    options->texts[row - OPTION_ROWS] = text;
    if (row->given)
        *(bool *)((char *)options + row->given) = true;
    return row->parse(row, text, (char *)options + row->field, err);
}

bool options_parse(Options *options, CommandFlag command, int argc, char **argv, Error *err) {
    *options = (Options){.seed = 1, .fps = 60, .device = CONTEXT_ANY_DEVICE, .target_fps = NAN};
    Syntax syntax = syntax_of(command);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, syntax.letters, syntax.longs, NULL)) != -1;) {
        const OptionRow *row = row_of(command, code);
        if (!(row ? take(options, row, err) : refuse(command, argv, err)))
            return false;
    }
    options->operands = argv + optind;
    options->operand_count = argc - optind;
    return !(options->has_seed && options->has_toolbar_seed) ||
           error_input(err, "give --seed or --toolbar-seed, not both");
}

void options_finish(Options *options) {
    arrfree(options->defines);
    address_finish(&options->at);
}

SceneDesc options_scene(const Options *options) {
    SeedKind kind = options->has_seed ? SEED_SET : SEED_DEFAULT;
    return (SceneDesc){
        .seed_kind = options->has_toolbar_seed ? SEED_TOOLBAR : kind,
        .seed = options->has_toolbar_seed ? options->toolbar_seed : options->seed,
        .defines = options->defines,
        .define_count = arrlenu(options->defines),
    };
}

RendererDesc options_renderer(const Options *options, Context *context, const Scene *scene) {
    return (RendererDesc){.engine = (EngineKind)options->engine,
                          .context = context,
                          .scene = scene,
                          .slots = options->nodes,
                          .timed = options->stats || options->trace,
                          .faults = options->faults,
                          .tile_side = options->tile,
                          .transparent = options->transparent,
                          .particles = options->particles,
                          .motion_blur = options->shutter > 0};
}

Scene *options_load_scene(const Options *options, const char *name, bool undrawn, Guard *guard,
                          Error *err) {
    Notes notes = {0};
    SceneDesc desc = options_scene(options);
    desc.undrawn = undrawn;
    desc.notes = &notes;
    Scene *scene = scene_load(name, &desc, err);
    report_notes(name, &notes, options->quiet);
    if (scene && (!guard || scene_guard_inputs(scene, guard, err)) &&
        (!options->has_time || scene_check_time(scene, options->framing.time, err)))
        return scene;
    scene_destroy(scene);
    return NULL;
}

static bool shot_of_size(const Options *options, Size size, const Scene *scene, Shot *shot,
                         Error *err) {
    FramingDesc desc = options->framing;
    desc.width = size.width;
    desc.height = size.height;
    desc.at = options->has_at ? &options->at : NULL;
    return framing_shot(scene, &desc, shot, err);
}

bool options_shot(const Options *options, const Scene *scene, Shot *shot, Error *err) {
    Size size = options->has_size ? options->size : DEFAULT_SIZES[options->framing.lens];
    if (!shot_of_size(options, size, scene, shot, err))
        return false;
    if (options->has_size || shot->lens.kind == options->framing.lens)
        return true;
    // The file chose the lens, and the default size follows it.
    address_finish(&shot->pose.camera.at);
    return shot_of_size(options, DEFAULT_SIZES[shot->lens.kind], scene, shot, err);
}

void options_print_recorded(FILE *out, const Options *options) {
    for (const OptionRow *row = OPTION_ROWS; row->name; row++) {
        const char *text = options->texts[row - OPTION_ROWS];
        if (!row->recorded || !text)
            continue;
        (void)fprintf(out, " --%s", row->name);
        if (row->value)
            words_print(out, text);
    }
}
