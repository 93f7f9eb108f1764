// thicket check: runs regression scripts.
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

#include "app/commands.h"
#include "app/report.h"
#include "core/base/clock.h"
#include "core/base/output.h"
#include "core/script/junit.h"

typedef struct {
    const Options *options;
    size_t count;
    Script **scripts;
    ScriptResult *results;
    size_t running;
    Context *context;
} Check;

static void print_outcome(void *listener, const Outcome *outcome) {
    Check *check = listener;
    ScriptResult *result = &check->results[check->running];
    arrput(result->outcomes, *outcome);
    const char *joint = outcome->label[0] ? ": " : "";
    if (outcome->kind == OUTCOME_FAILED || outcome->kind == OUTCOME_WARNING) {
        (void)fprintf(stderr, "%s:%d:%d: %s: %s%s%s\n    %s\n", result->file, outcome->line,
                      outcome->column, outcome->kind == OUTCOME_FAILED ? "error" : "warning",
                      outcome->label, joint, outcome->message, outcome->command);
    } else if (!check->options->quiet) {
        printf("%s:%d: ok: %s%s%s\n", result->file, outcome->line, outcome->label, joint,
               outcome->message);
        (void)fflush(stdout);
    }
}

// Scripts of one name in different folders must not overwrite each other's pictures.
static void name_failures(const Check *check, char *stem, size_t size) {
    const char *name = basename(check->results[check->running].file), *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name)), namesakes = 0;
    for (size_t i = 0; i < check->running; i++)
        namesakes += strcmp(basename(check->results[i].file), name) == 0;
    if (namesakes > 0)
        (void)snprintf(stem, size, "%.*s.%d", length, name, namesakes + 1);
    else
        (void)snprintf(stem, size, "%.*s", length, name);
}

static bool load_all(Check *check) {
    ScriptDesc desc = {.update = check->options->update};
    bool all = true;
    for (size_t i = 0; i < check->count; i++) {
        ScriptResult *result = &check->results[i];
        result->file = check->options->operands[i];
        check->scripts[i] = script_load(result->file, &result->error);
        if (!check->scripts[i] || !script_rehearse(check->scripts[i], &desc, &result->error)) {
            report_error(&result->error);
            all = false;
        }
    }
    return all;
}

static bool run_one(Check *check, Error *err) {
    const Options *options = check->options;
    const Script *script = check->scripts[check->running];
    if (script_needs_gpu(script) && !check->context) {
        check->context = context_create(options->device, err);
        if (!check->context)
            return false;
    }
    char stem[NAME_MAX];
    name_failures(check, stem, sizeof stem);
    ScriptDesc desc = {.context = check->context,
                       .update = options->update,
                       .failure_folder = options->failures ? options->failures : "thicket-failures",
                       .failure_stem = stem,
                       .report = print_outcome,
                       .listener = check};
    return script_run(script, &desc, err);
}

static void run_all(Check *check) {
    size_t passed = 0, failed = 0;
    for (check->running = 0; check->running < check->count; check->running++) {
        ScriptResult *result = &check->results[check->running];
        double start = clock_seconds();
        bool finished = run_one(check, &result->error);
        result->seconds = clock_seconds() - start;
        if (!finished)
            report_error(&result->error);
        passed += junit_count(result, OUTCOME_PASSED) + junit_count(result, OUTCOME_UPDATED);
        failed += junit_count(result, OUTCOME_FAILED) + !finished;
    }
    if (!check->options->quiet)
        printf("%zu passed, %zu failed\n", passed, failed);
}

// The gravest of all the scripts'.
static int exit_status(const Check *check) {
    int status = STATUS_DONE;
    for (size_t i = 0; i < check->count; i++) {
        if (junit_count(&check->results[i], OUTCOME_FAILED) > 0 && status == STATUS_DONE)
            status = STATUS_EXPECTATION_FAILED;
        if ((int)check->results[i].error.kind > status)
            status = (int)check->results[i].error.kind;
    }
    return status;
}

static int check_all(Check *check, Error *err) {
    const char *junit = check->options->junit;
    if (junit && !output_probe(junit, err))
        return (int)err->kind;
    if (load_all(check))
        run_all(check);
    if (junit && !junit_write(junit, check->results, check->count, err))
        return (int)err->kind;
    return exit_status(check);
}

int command_check(const Options *options, Error *err) {
    Check check = {.options = options, .count = (size_t)options->operand_count};
    check.scripts = calloc(check.count, sizeof(Script *));
    check.results = calloc(check.count, sizeof *check.results);
    int status = ERROR_MACHINE;
    if (check.scripts && check.results) {
        status = check_all(&check, err);
        for (size_t i = 0; i < check.count; i++) {
            script_destroy(check.scripts[i]);
            arrfree(check.results[i].outcomes);
        }
    } else {
        error_out_of_memory(err);
    }
    context_destroy(check.context);
    free(check.scripts);
    free(check.results);
    return status;
}
