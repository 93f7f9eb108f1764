#include "core/script/script.h"

#include <stb_ds.h>
#include <stdio.h>

#include "core/base/files/panorama_file.h"

const char *const MEASURE_NAMES[] = {
    "agreement", "holes",      "leaks",   "strays",     "coverage", "difference", "same",
    "psnr",      "brightness", "image",   "depth",      "flicker",  "drift",      "nodes",
    "children",  "dropped",    "pending", "dispatches", "waits",    "collisions", "traced",
    "settled",   "objects",    "extent",  NULL};
const char *const COMPARISON_NAMES[] = {">=", "<=", ">", "<", "==", NULL};

void step_finish(Step *step) {
    g_free(step->name);
    address_finish(&step->camera.camera.at);
    path_destroy(step->path);
    panorama_destroy(step->environment);
}

void script_destroy(Script *script) {
    if (!script)
        return;
    for (size_t i = 0; i < arrlenu(script->steps); i++)
        step_finish(&script->steps[i]);
    arrfree(script->steps);
    source_finish(&script->source);
    g_free(script);
}

void script_report(const Script *script, const Step *step, OutcomeKind kind, const char *format,
                   ...) {
    Outcome outcome = {.kind = kind, .line = step->line, .column = 1};
    for (const char *at = step->text.at; at > script->source.text && at[-1] != '\n'; at--)
        outcome.column++;
    (void)snprintf(outcome.label, sizeof outcome.label, "%s", step->label);
    (void)snprintf(outcome.command, sizeof outcome.command, "%.*s", (int)step->text.length,
                   step->text.at);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(outcome.message, sizeof outcome.message, format, arguments);
    va_end(arguments);
    script->desc.report(script->desc.listener, &outcome);
}

bool script_blame(const Script *script, const Step *step, Error *err) {
    if (err->line > 0)
        return false;
    Error cause = *err;
    source_error(&script->source, step->text.at, err, "%s%s%s", cause.file,
                 cause.file[0] ? ": " : "", cause.message);
    err->kind = cause.kind;
    return false;
}
