#include "core/script/parse/script_parser.h"

#include <stb_ds.h>

#include "core/script/parse/step_parser.h"
#include "core/script/script_files.h"

// What the steps so far have set up.
typedef struct {
    Script *script;
    bool has_scene, has_expectation;
    int frame_line;   // of the last command that drew; 0 before it
    int setting_line; // of the first setting since then; 0 if there is none
    EngineKind engine;
    int samples;
    const char *label;
    GHashTable *kept; // the names of kept frames, borrowed from the steps
} Parser;

static bool needs_frame(const Step *step) {
    return step->kind >= STEP_KEEP && step->kind <= STEP_MEASURE && !step_expects(step, OF_SCENE);
}

// Says why the step cannot come here; NULL if it can.
static const char *find_misuse(const Parser *parser, const Step *step) {
    if ((step_draws(step) || step_expects(step, OF_SCENE)) && !parser->has_scene)
        return "there is no scene yet; name one first, as in: scene \"sponge.es\"";
    if (needs_frame(step) && !parser->frame_line)
        return "there is no frame yet; draw one first with 'settle', 'run' or 'fly'";
    if (step_names_kept_frame(step) && !g_hash_table_contains(parser->kept, step->name))
        return "no picture was kept under this name; 'keep NAME' keeps the last frame";
    const EngineTraits *traits = engine_traits(parser->engine);
    if (step->kind == STEP_SETTLE && parser->samples > RENDERER_MOST_SAMPLES &&
        !traits->traces_paths)
        return "only the path engine takes more than 4096 samples";
    if (traits->has_store)
        return NULL;
    if (step_draws(step) && step->kind != STEP_SETTLE && !traits->traces_paths)
        return "this engine has no live frames; use 'settle', or 'engine gpu'";
    return step_measures(step, OF_TREE) ? "this engine has no tree to measure" : NULL;
}

static bool check_order(const Parser *parser, const Step *step, Error *err) {
    const Source *source = &parser->script->source;
    if (needs_frame(step) && parser->frame_line && parser->setting_line)
        return source_error(source, step->text.at, err,
                            "the last frame, of line %d, was drawn before the change in line "
                            "%d; draw a new one, or move this line above the change",
                            parser->frame_line, parser->setting_line);
    const char *misuse = find_misuse(parser, step);
    return !misuse || source_error(source, step->text.at, err, "%s", misuse);
}

static void track(Parser *parser, const Step *step) {
    if (step_draws(step)) {
        parser->frame_line = step->line;
        parser->setting_line = 0;
        parser->script->needs_context |= engine_traits(parser->engine)->needs_context;
    }
    if (step_sets_up(step) && !parser->setting_line)
        parser->setting_line = step->line;
    if (step->kind == STEP_KEEP)
        g_hash_table_add(parser->kept, step->name);
    if (step->kind == STEP_ENGINE)
        parser->engine = (EngineKind)step->choice;
    if (step->kind == STEP_SAMPLES)
        parser->samples = (int)step->number;
    if (step->kind == STEP_CASE)
        parser->label = step->name;
    parser->has_scene |= step->kind == STEP_SCENE;
    parser->has_expectation |= step->kind == STEP_EXPECT;
}

static bool add_step(Parser *parser, Span line, int number, Error *err) {
    Script *script = parser->script;
    Step *step = arraddnptr(script->steps, 1);
    bool parsed = step_parse(step, &script->source, line, err);
    step->line = number;
    step->label = parser->label;
    if (!script_files_guard(&script->desc, step, parser->frame_line, parsed ? err : &(Error){0}) ||
        !parsed)
        return script_blame(script, step, err);
    if (!check_order(parser, step, err))
        return false;
    track(parser, step);
    return true;
}

static bool parse_steps(Parser *parser, Error *err) {
    const Script *script = parser->script;
    enum { MOST_MISTAKES = 100 }; // finding each one's place scans the file
    int number = 0, mistakes = 0;
    for (Span line = {0}; mistakes < MOST_MISTAKES && source_next_line(&script->source, &line);) {
        Span rest = line, word;
        Error later = {0};
        number++;
        if (span_next_word(&rest, &word))
            mistakes += !add_step(parser, line, number, mistakes ? &later : err);
    }
    if (mistakes)
        return false;
    if (!script->steps)
        return source_error(&script->source, script->source.text, err,
                            "the script has no commands");
    return parser->has_expectation ||
           source_error(&script->source, arrlast(script->steps).text.at, err,
                        "the script ends with no 'expect', so it would pass whatever is drawn");
}

Script *script_load(const char *file, const ScriptDesc *desc, Error *err) {
    Script *script = g_new0(Script, 1);
    script->desc = *desc;
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    if (!guard_read(desc->guard, file, "a script", err) ||
        !source_read(&script->source, file, err) ||
        !parse_steps(&(Parser){.script = script, .label = "", .kept = kept}, err))
        g_clear_pointer(&script, script_destroy);
    return script;
}
