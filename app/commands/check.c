// thicket check: runs regression scripts.
#include <glib.h>
#include <stb_ds.h>
#include <string.h>

#include "app/commands/commands.h"
#include "app/interrupt.h"
#include "app/report.h"
#include "core/base/clock.h"
#include "core/base/files/output.h"
#include "core/script/junit.h"

typedef struct {
    const Options *options;
    size_t count;
    Script **scripts;
    ScriptResult *results;
    size_t running;
    Context *context;
    Guard guard;
    GPtrArray *stems;  // of each script's failures
    GHashTable *noted; // the scenes' notes that have been shown
    bool quiet;        // nothing but outputs goes to standard output
    pthread_mutex_t files;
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
    } else if (!check->quiet) {
        printf("%s:%d: ok: %s%s%s\n", result->file, outcome->line, outcome->label, joint,
               outcome->message);
        (void)fflush(stdout);
    }
}

// A script may load one scene many times.
static void print_notes(void *listener, const char *scene, const Notes *notes) {
    Check *check = listener;
    Notes fresh = {0};
    for (size_t i = 0; i < notes->count; i++)
        if (g_hash_table_add(check->noted, g_strconcat(scene, "\n", notes->items[i].message, NULL)))
            fresh.items[fresh.count++] = notes->items[i];
    report_notes(scene, &fresh, check->options->quiet);
}

// Scripts of one name in different folders must not overwrite each other's pictures.
static void name_failures(Check *check, const char *file) {
    const char *name = basename(file), *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    char *stem = g_strndup(name, (size_t)length);
    for (int n = 2; g_ptr_array_find_with_equal_func(check->stems, stem, g_str_equal, NULL); n++) {
        g_free(stem);
        stem = g_strdup_printf("%.*s.%d", length, name, n);
    }
    g_ptr_array_add(check->stems, stem);
}

static ScriptDesc describe(Check *check, size_t index) {
    const Options *options = check->options;
    return (ScriptDesc){.index = (int)index,
                        .guard = &check->guard,
                        .context = check->context,
                        .update = options->update,
                        .failure_folder =
                            options->failures ? options->failures : "thicket-failures",
                        .failure_stem = g_ptr_array_index(check->stems, index),
                        .files = &check->files,
                        .report = print_outcome,
                        .report_notes = print_notes,
                        .listener = check};
}

static bool load_all(Check *check) {
    bool all = true;
    for (size_t i = 0; i < check->count; i++) {
        ScriptResult *result = &check->results[i];
        result->file = check->options->operands[i];
        name_failures(check, result->file);
        ScriptDesc desc = describe(check, i);
        check->scripts[i] = script_load(result->file, &desc, &result->error);
        if (!check->scripts[i] || !script_rehearse(check->scripts[i], &desc, &result->error)) {
            report_error(&result->error);
            all = false;
        }
    }
    return all;
}

static bool run_one(Check *check, Error *err) {
    const Script *script = check->scripts[check->running];
    if (script_needs_gpu(script) && !check->context) {
        check->context = context_create(check->options->device, err);
        if (!check->context)
            return false;
    }
    ScriptDesc desc = describe(check, check->running);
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
    if (!check->quiet)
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

static bool write_junit(Check *check, Error *err) {
    (void)pthread_mutex_lock(&check->files);
    bool ok = junit_write(check->options->junit, check->results, check->count, err);
    (void)pthread_mutex_unlock(&check->files);
    return ok;
}

// Past a mistake, not every input of a script is known, so only an earlier report is replaced.
static bool may_hold_report(const char *path) {
    g_autofree char *text = NULL;
    return output_is_stream(path) || !g_file_get_contents(path, &text, NULL, NULL) || !*text ||
           *text == '<';
}

static int check_all(Check *check, Error *err) {
    const char *junit = check->options->junit;
    bool sound = load_all(check);
    if (junit && !(guard_write(&check->guard, junit, "--junit", 0, err) &&
                   guard_check_format(junit, "--junit", ".xml", err) && output_probe(junit, err)))
        return (int)err->kind;
    if (junit && !sound && !may_hold_report(junit)) {
        error_input(err, "--junit would write to '%s', which is no report, and may be an input",
                    junit);
        return ERROR_INPUT;
    }
    // Where an output goes to standard output, the guard refuses a second one.
    check->quiet = check->options->quiet || !guard_write(&check->guard, "-", "", 0, &(Error){0});
    if (sound)
        run_all(check);
    return junit && !write_junit(check, err) ? (int)err->kind : exit_status(check);
}

// Lets the file in hand be finished, and allows no new one.
static void halt(void *check) {
    (void)pthread_mutex_lock(&((Check *)check)->files);
}

int command_check(const Options *options, Error *err) {
    Check check = {.options = options,
                   .count = (size_t)options->operand_count,
                   .files = PTHREAD_MUTEX_INITIALIZER};
    Interrupt interrupt;
    if (!interrupt_watch(&interrupt, halt, &check, err))
        return (int)err->kind;
    check.scripts = g_new0(Script *, check.count);
    check.results = g_new0(ScriptResult, check.count);
    check.stems = g_ptr_array_new_with_free_func(g_free);
    check.noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int status = check_all(&check, err);
    interrupt_finish(&interrupt);
    for (size_t i = 0; i < check.count; i++) {
        script_destroy(check.scripts[i]);
        arrfree(check.results[i].outcomes);
    }
    context_destroy(check.context);
    guard_finish(&check.guard);
    g_hash_table_destroy(check.noted);
    g_ptr_array_unref(check.stems);
    g_free(check.scripts);
    g_free(check.results);
    return status;
}
