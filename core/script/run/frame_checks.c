#include "core/script/run/frame_checks.h"

#include <stb_ds.h>

#include "core/script/script_files.h"

static bool is_about_each_frame(const Step *step) {
    return step->kind == STEP_EXPECT && !step->name && !step_expects(step, OF_SCENE);
}

static bool expects_zero(const Step *step, Measure measure) {
    return is_about_each_frame(step) && step->measure == measure && step->number == 0 &&
           (step->comparison == IS_EQUAL || step->comparison == IS_AT_MOST);
}

static GString *start_table(const Step *step) {
    GString *table = g_string_new("frame");
    for (int i = 0; i < step->column_count; i++)
        g_string_append_printf(table, ",%s", MEASURE_NAMES[step->columns[i]]);
    return g_string_append_c(table, '\n');
}

void frame_checks_begin(FrameChecks *checks, const Step *drawing) {
    const Step *end = drawing + 1;
    bool allows_blank = false;
    for (; end <= &arrlast(checks->script->steps) && !step_draws(end); end++)
        allows_blank |= expects_zero(end, MEASURE_COVERAGE);
    for (const Step *step = drawing + 1; step < end; step++) {
        FrameCheck check = {
            .assertion = {.script = checks->script, .step = step, .allows_blank = allows_blank},
            .table = step->kind == STEP_MEASURE ? start_table(step) : NULL};
        arrput(checks->items, check);
    }
}

void frame_checks_require_settled(FrameChecks *checks, const Step *settle) {
    if (checks->setup->frame->stats.settled)
        return;
    for (size_t i = 0; i < arrlenu(checks->items); i++)
        if (expects_zero(checks->items[i].assertion.step, MEASURE_SETTLED))
            return;
    checks->failed_line = settle->line;
    script_report(checks->script, settle, OUTCOME_FAILED,
                  "the picture did not settle within the limit on work; thin the scene out or use "
                  "a smaller size, or if that is meant, add 'expect settled == 0'");
}

static bool add_row(GString *table, const Step *step, Setup *setup, Error *err) {
    g_string_append_printf(table, "%d", setup->frame->number);
    for (int i = 0; i < step->column_count; i++) {
        Reading reading;
        if (!metric_of_frame(step->columns[i], setup, &reading, err))
            return false;
        g_string_append_c(table, ',');
        if (reading.kind == READING_TAKEN)
            g_string_append_printf(table, "%.12g", reading.value);
    }
    g_string_append_c(table, '\n');
    return true;
}

bool frame_checks_add_frame(FrameChecks *checks, bool tested, Error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(checks->items); i++) {
        Assertion *assertion = &checks->items[i].assertion;
        if (checks->items[i].table)
            ok = add_row(checks->items[i].table, assertion->step, checks->setup, err);
        else if (tested && is_about_each_frame(assertion->step))
            ok = assertion_test(assertion, checks->setup, NULL, err);
    }
    return ok;
}

bool frame_checks_report(FrameChecks *checks, const Step *step, DrawnFrame *kept, Error *err) {
    const Script *script = checks->script;
    FrameCheck of_scene = {.assertion = {.script = script, .step = step}}; // needs no frame
    FrameCheck *check =
        checks->items ? &checks->items[step - checks->items[0].assertion.step] : &of_scene;
    if (check->table) {
        if (!script_files_write_table(&script->desc, step, check->table->str, err))
            return false;
        script_report(script, step, OUTCOME_MEASURED, "wrote %s", step->name);
        return true;
    }
    if (!is_about_each_frame(step) && !assertion_test(&check->assertion, checks->setup, kept, err))
        return false;
    bool holds = assertion_holds(&check->assertion);
    if (!holds && !checks->failed_line)
        checks->failed_line = step->line;
    check->awaits_update = holds && script->desc.update && step_expects(step, AGAINST_GOLDEN);
    return check->awaits_update || assertion_report(&check->assertion, checks->setup, err);
}

bool frame_checks_end(FrameChecks *checks, Error *err) {
    const Script *script = checks->script;
    for (size_t i = 0; i < arrlenu(checks->items); i++) {
        const Step *step = checks->items[i].assertion.step;
        if (!checks->items[i].awaits_update)
            continue;
        if (checks->failed_line)
            script_report(script, step, OUTCOME_FAILED,
                          "%s is not written, since its frame failed line %d", step->name,
                          checks->failed_line);
        else if (script_files_write_golden(&script->desc, step, &checks->setup->frame->picture,
                                           err))
            script_report(script, step, OUTCOME_UPDATED, "wrote %s", step->name);
        else
            return script_blame(script, step, err);
    }
    frame_checks_clear(checks);
    return true;
}

void frame_checks_clear(FrameChecks *checks) {
    for (size_t i = 0; i < arrlenu(checks->items); i++) {
        assertion_finish(&checks->items[i].assertion);
        if (checks->items[i].table)
            g_string_free(checks->items[i].table, true);
    }
    arrfree(checks->items);
    checks->failed_line = 0;
}
