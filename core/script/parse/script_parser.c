#include "core/script/step.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

#include "core/script/script_files.h"

// What the steps so far have set up.
typedef struct {
    bool has_scene, has_expectation;
    int frame_line;   // of the last command that drew; 0 before it
    int setting_line; // of the first setting since then; 0 if there is none
    int engine;
    struct {
        char *key;
        bool value;
    } * kept; // stb_ds; the names are the steps'
} Progress;

static const char NO_SCENE[] = "there is no scene yet; name one first, as in: scene \"sponge.es\"";

static const char *fault_in_drawing(const Progress *progress, const Step *step) {
    if (!progress->has_scene)
        return NO_SCENE;
    if (progress->engine == ENGINE_REFERENCE && step->kind != STEP_SETTLE)
        return "the reference engine has no live frames; use 'settle', or 'engine gpu'";
    return NULL;
}

static bool measures_tree(const Step *step) {
    bool found = step_expects(step, OF_TREE);
    for (int i = 0; i < step->column_count; i++)
        found |= measure_group(step->columns[i]) == OF_TREE;
    return found;
}

static const char *fault_in_looking(Progress *progress, const Step *step) {
    if (!progress->frame_line)
        return "there is no frame yet; draw one first with 'settle', 'run' or 'fly'";
    bool with_kept = step->kind == STEP_EXPECT && step->name && !step_expects(step, AGAINST_GOLDEN);
    if (with_kept && shgeti(progress->kept, step->name) < 0)
        return "no picture was kept under this name; 'keep NAME' keeps the last frame";
    if (measures_tree(step) && progress->engine == ENGINE_REFERENCE)
        return "the reference engine has no tree to measure";
    return NULL;
}

static bool check_order(const Script *script, Progress *progress, const Step *step, Error *err) {
    const char *fault = NULL;
    if (step_draws(step)) {
        fault = fault_in_drawing(progress, step);
    } else if (step_expects(step, OF_SCENE)) {
        fault = progress->has_scene ? NULL : NO_SCENE;
    } else if (!step_sets_up(step) && step->kind != STEP_CASE) {
        if (progress->frame_line && progress->setting_line)
            return source_error(&script->source, step->text.at, err,
                                "the last frame, of line %d, was drawn before the change in line "
                                "%d; draw a new one, or move this line above the change",
                                progress->frame_line, progress->setting_line);
        fault = fault_in_looking(progress, step);
    }
    return !fault || source_error(&script->source, step->text.at, err, "%s", fault);
}

static void follow(Script *script, Progress *progress, const Step *step) {
    if (step_draws(step)) {
        progress->frame_line = step->line;
        progress->setting_line = 0;
        script->needs_gpu |= progress->engine == ENGINE_GPU;
    }
    if (step_sets_up(step) && !progress->setting_line)
        progress->setting_line = step->line;
    if (step->kind == STEP_KEEP)
        shput(progress->kept, step->name, true);
    if (step->kind == STEP_ENGINE)
        progress->engine = step->choice;
    progress->has_scene |= step->kind == STEP_SCENE;
    progress->has_expectation |= step->kind == STEP_EXPECT;
}

static bool add_step(Script *script, const ScriptDesc *desc, Progress *progress, Span line,
                     int number, Error *err) {
    Step *step = arraddnptr(script->steps, 1);
    bool parsed = step_parse(step, &script->source, line, err);
    step->line = number;
    if (!files_guard(desc, step, progress->frame_line, parsed ? err : &(Error){0}) || !parsed)
        return step_blame(script, step, err);
    if (!check_order(script, progress, step, err))
        return false;
    follow(script, progress, step);
    return true;
}

static bool parse_steps(Script *script, const ScriptDesc *desc, Progress *progress, Error *err) {
    enum { MOST_MISTAKES = 100 }; // finding each one's place scans the file
    int number = 0, mistakes = 0;
    for (Span line = {0}; mistakes < MOST_MISTAKES && source_next_line(&script->source, &line);) {
        Span rest = line, word;
        Error later = {0};
        number++;
        if (span_next_word(&rest, &word))
            mistakes += !add_step(script, desc, progress, line, number, mistakes ? &later : err);
    }
    if (mistakes)
        return false;
    if (!script->steps)
        return source_error(&script->source, script->source.text, err,
                            "the script has no commands");
    return progress->has_expectation ||
           source_error(&script->source, arrlast(script->steps).text.at, err,
                        "the script ends with no 'expect', so it would pass whatever is drawn");
}

Script *script_load(const char *file, const ScriptDesc *desc, Error *err) {
    Script *script = calloc(1, sizeof *script);
    if (!script) {
        error_out_of_memory(err);
        return NULL;
    }
    Progress progress = {0};
    bool ok = guard_read(desc->guard, file, "a script", err) &&
              source_read(&script->source, file, err) && parse_steps(script, desc, &progress, err);
    shfree(progress.kept);
    if (ok)
        return script;
    script_destroy(script);
    return NULL;
}

void script_destroy(Script *script) {
    if (!script)
        return;
    for (size_t i = 0; i < arrlenu(script->steps); i++)
        step_finish(&script->steps[i]);
    arrfree(script->steps);
    source_finish(&script->source);
    free(script);
}

bool script_needs_gpu(const Script *script) {
    return script->needs_gpu;
}
