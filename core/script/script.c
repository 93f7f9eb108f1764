#include "core/script/step.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

// What the steps so far have set up.
typedef struct {
    bool has_scene, has_frame;
    int engine, frame_engine;
    struct {
        char *key;
        bool value;
    } * kept; // stb_ds; the names are the steps'
} Progress;

static const char *fault_in_drawing(const Progress *progress, const Step *step) {
    if (!progress->has_scene)
        return "there is no scene yet; name one first, as in: scene \"sponge.es\"";
    if (progress->engine == SCRIPT_ENGINE_REFERENCE && step->kind != STEP_SETTLE)
        return "the reference engine has no live frames; use 'settle', or 'engine gpu'";
    return NULL;
}

static const char *fault_in_looking(Progress *progress, const Step *step) {
    if (!progress->has_frame)
        return "there is no frame yet; draw one first with 'settle', 'run' or 'fly'";
    if (step->kind == STEP_KEEP)
        return NULL;
    if (step->name && step->measure != MEASURE_IMAGE && shgeti(progress->kept, step->name) < 0)
        return "no picture was kept under this name; 'keep NAME' keeps the last frame";
    if (step->measure >= MEASURE_NODES && progress->frame_engine == SCRIPT_ENGINE_REFERENCE)
        return "the reference engine has no tree to measure";
    return NULL;
}

static bool follow(Script *script, Progress *progress, const Step *step, Error *err) {
    const char *fault = NULL;
    if (step_draws(step)) {
        fault = fault_in_drawing(progress, step);
        progress->has_frame = true;
        progress->frame_engine = progress->engine;
        script->needs_gpu |= progress->engine == SCRIPT_ENGINE_GPU;
    } else if (step->kind == STEP_KEEP || step->kind == STEP_EXPECT) {
        fault = fault_in_looking(progress, step);
    }
    if (step->kind == STEP_KEEP)
        shput(progress->kept, step->name, true);
    if (step->kind == STEP_ENGINE)
        progress->engine = step->choice;
    progress->has_scene |= step->kind == STEP_SCENE;
    return !fault || source_error(&script->source, step->text.at, err, "%s", fault);
}

static bool parse_steps(Script *script, Progress *progress, Error *err) {
    int number = 0;
    for (Span line = {0}; source_next_line(&script->source, &line);) {
        Span rest = line, word;
        number++;
        if (!span_next_word(&rest, &word))
            continue;
        Step *step = arraddnptr(script->steps, 1);
        if (!step_parse(step, &script->source, line, err))
            return step_blame(script, step, err);
        step->line = number;
        if (!follow(script, progress, step, err))
            return false;
    }
    return script->steps ||
           source_error(&script->source, script->source.text, err, "the script has no commands");
}

Script *script_load(const char *file, Error *err) {
    Script *script = calloc(1, sizeof *script);
    if (!script) {
        error_out_of_memory(err);
        return NULL;
    }
    Progress progress = {0};
    bool ok = source_read(&script->source, file, err) && parse_steps(script, &progress, err);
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
