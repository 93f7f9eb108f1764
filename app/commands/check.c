// thicket check: runs regression scripts.
#include <stb_ds.h>

#include "app/commands/commands.h"
#include "app/report.h"
#include "core/base/clock.h"
#include "core/base/files/output.h"
#include "core/script/junit.h"
#include "core/script/parse/script_parser.h"
#include "core/script/run/interpreter.h"

typedef struct {
    Job *job;
    int count;
    Script **scripts;
    ScriptResult *results, *running;
    GHashTable *stems; // of the names of each script's failures
    GHashTable *noted; // the scenes' notes that have been shown
    bool quiet;        // nothing but outputs goes to standard output
} Check;

static void print_outcome(void *listener, const Outcome *outcome) {
    Check *check = listener;
    ScriptResult *result = check->running;
    arrput(result->outcomes, *outcome);
    result->passed += outcome->kind == OUTCOME_PASSED || outcome->kind == OUTCOME_UPDATED;
    result->failed += outcome->kind == OUTCOME_FAILED;
    const char *joint = outcome->label[0] ? ": " : "";
    if (outcome->kind == OUTCOME_FAILED) {
        (void)fprintf(stderr, "%s:%d:%d: error: %s%s%s\n    %s\n", result->file, outcome->line,
                      outcome->column, outcome->label, joint, outcome->message, outcome->command);
    } else if (!check->quiet) {
        printf("%s:%d: ok: %s%s%s\n", result->file, outcome->line, outcome->label, joint,
               outcome->message);
        (void)fflush(stdout);
    }
}

// A script may load one scene many times.
static void print_notes(void *listener, const char *scene, const Notes *notes) {
    Check *check = listener;
    for (const Note *note = notes->items; note < notes->items + notes->count; note++)
        if (g_hash_table_add(check->noted, g_strconcat(scene, "\n", note->message, NULL)))
            report_scene_note(scene, note, check->job->options.quiet);
}

// Scripts of one name in different folders must not overwrite each other's pictures.
static const char *name_failures(Check *check, const char *file) {
    const char *name = basename(file), *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    char *stem = g_strndup(name, (size_t)length);
    for (int n = 2; g_hash_table_contains(check->stems, stem); n++) {
        g_free(stem);
        stem = g_strdup_printf("%.*s.%d", length, name, n);
    }
    g_hash_table_add(check->stems, stem);
    return stem;
}

// The program's status is the gravest of all the scripts'.
static void report_stop(Check *check, const Error *err) {
    report_error(err);
    check->job->status = MAX(check->job->status, (int)err->kind);
}

// Returns whether all of them can run.
static bool load_all(Check *check) {
    const Options *options = &check->job->options;
    for (int i = 0; i < check->count; i++) {
        ScriptResult *result = &check->results[i];
        result->file = options->operands[i];
        ScriptDesc desc = {.index = i,
                           .guard = &check->job->guard,
                           .update = options->update,
                           .failure_folder =
                               options->failures ? options->failures : "thicket-failures",
                           .failure_stem = name_failures(check, result->file),
                           .writing = &check->job->interrupt->writing,
                           .report = print_outcome,
                           .report_notes = print_notes,
                           .listener = check};
        check->scripts[i] = script_load(result->file, &desc, &result->error);
        if (!check->scripts[i] || !script_dry_run(check->scripts[i], &result->error))
            report_stop(check, &result->error);
    }
    return check->job->status == STATUS_DONE;
}

static bool run_one(Job *job, const Script *script, Error *err) {
    if (script->needs_context && !job->context)
        job->context = options_open_context(&job->options, CONTEXT_DEBUG, err);
    return (!script->needs_context || job->context) && script_run(script, job->context, err);
}

static void run_all(Check *check) {
    int passed = 0, failed = 0;
    for (int i = 0; i < check->count; i++) {
        ScriptResult *result = check->running = &check->results[i];
        double start = clock_seconds();
        bool finished = run_one(check->job, check->scripts[i], &result->error);
        result->seconds = clock_seconds() - start;
        if (!finished)
            report_stop(check, &result->error);
        passed += result->passed;
        failed += result->failed + !finished;
    }
    if (failed > 0)
        check->job->status = MAX(check->job->status, STATUS_EXPECTATION_FAILED);
    if (!check->quiet)
        printf("%d passed, %d failed\n", passed, failed);
}

// Past a mistake, not every input of a script is known, so only an earlier report is replaced.
static bool may_hold_report(const char *path) {
    g_autofree char *text = NULL;
    return output_is_stream(path) || !g_file_get_contents(path, &text, NULL, NULL) || !*text ||
           *text == '<';
}

static bool check_all(Check *check, Error *err) {
    Job *job = check->job;
    const char *junit = job->options.junit;
    bool sound = load_all(check);
    if (junit && !(guard_write(&job->guard, junit, "--junit", 0, err) &&
                   guard_check_format(junit, "--junit", ".xml", err) && output_probe(junit, err)))
        return false;
    if (junit && !sound && !may_hold_report(junit))
        return error_input(
            err, "--junit would write to '%s', which is no report, and may be an input", junit);
    // Where an output goes to standard output, the guard refuses a second one.
    check->quiet = job->options.quiet || !guard_write(&job->guard, "-", "", 0, &(Error){0});
    if (sound)
        run_all(check);
    g_mutex_lock(&job->interrupt->writing);
    bool ok = !junit || junit_write(junit, check->results, (size_t)check->count, err);
    g_mutex_unlock(&job->interrupt->writing);
    return ok;
}

bool command_check(Job *job, Error *err) {
    int count = job->options.operand_count;
    Script **scripts = g_new0(Script *, (size_t)count);
    ScriptResult *results = g_new0(ScriptResult, (size_t)count);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool ok =
        check_all(&(Check){job, count, scripts, results, .stems = stems, .noted = noted}, err);
    for (int i = 0; i < count; i++) {
        script_destroy(scripts[i]);
        arrfree(results[i].outcomes);
    }
    g_free(scripts);
    g_free(results);
    return ok;
}
