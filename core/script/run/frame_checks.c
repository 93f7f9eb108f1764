#include "core/script/run/frame_checks.h"

#include <stb_ds.h>

#include "core/script/script_files.h"

static Judge new_judge(const Panel *panel, const Step *step) {
    return (Judge){.script = panel->script,
                   .desc = panel->desc,
                   .step = step,
                   .expects_nothing = panel->expects_nothing};
}

static bool is_about_each_frame(const Step *step) {
    return step->kind == STEP_EXPECT && !step->name && !step_expects(step, OF_SCENE);
}

static bool says_nothing_shows(const Step *step) {
    return is_about_each_frame(step) && step->measure == MEASURE_COVERAGE && step->number == 0 &&
           (step->comparison == IS_EQUAL || step->comparison == IS_AT_MOST);
}

static MeasureTable new_table(const Step *step) {
    MeasureTable table = {step, g_string_new("frame")};
    for (int i = 0; i < step->column_count; i++)
        g_string_append_printf(table.text, ",%s", MEASURE_NAMES[step->columns[i]]);
    g_string_append_c(table.text, '\n');
    return table;
}

void panel_convene(Panel *panel, const Step *drawing) {
    const Step *end = drawing + 1, *last = &arrlast(panel->script->steps);
    panel_finish(panel);
    for (; end <= last && !step_draws(end); end++)
        panel->expects_nothing |= says_nothing_shows(end);
    for (const Step *step = drawing + 1; step < end; step++) {
        if (is_about_each_frame(step))
            arrput(panel->judges, new_judge(panel, step));
        if (step->kind == STEP_MEASURE)
            arrput(panel->tables, new_table(step));
    }
}

static bool add_row(MeasureTable *table, Renderer *reference, Snap *frame, Snap *before,
                    Error *err) {
    g_string_append_printf(table->text, "%d", frame->number);
    for (int i = 0; i < table->step->column_count; i++) {
        Reading reading;
        if (!gauge_frame(table->step->columns[i], reference, frame, before, &reading, err))
            return false;
        g_string_append_c(table->text, ',');
        if (reading.kind == READING_TAKEN)
            g_string_append_printf(table->text, "%.12g", reading.value);
    }
    g_string_append_c(table->text, '\n');
    return true;
}

bool panel_watch(Panel *panel, Renderer *reference, Snap *frame, Snap *before, bool judged,
                 Error *err) {
    bool ok = true;
    for (size_t i = 0; ok && judged && i < arrlenu(panel->judges); i++)
        ok = judge_frame(&panel->judges[i], reference, frame, before, err);
    for (size_t i = 0; ok && i < arrlenu(panel->tables); i++)
        ok = add_row(&panel->tables[i], reference, frame, before, err);
    return ok;
}

static bool conclude(Panel *panel, Judge *judge, Renderer *reference, const char *label,
                     Error *err) {
    bool content = judge_is_content(judge);
    if (content && panel->desc->update && step_expects(judge->step, AGAINST_GOLDEN)) {
        arrput(panel->updates, ((GoldenUpdate){judge->step, label}));
        return true;
    }
    if (!content && !panel->failed_line)
        panel->failed_line = judge->step->line;
    return judge_conclude(judge, reference, label, err);
}

bool panel_look(Panel *panel, const Step *step, const char *label, Renderer *reference,
                const Snap *frame, const Snap *kept, Error *err) {
    if (step->kind == STEP_MEASURE) {
        if (!files_write_table(panel->desc, step, panel->tables[panel->next_table++].text->str,
                               err))
            return false;
        judge_report(panel->script, panel->desc, step, OUTCOME_MEASURED, label, "wrote %s",
                     step->name);
        return true;
    }
    if (is_about_each_frame(step))
        return conclude(panel, &panel->judges[panel->next_judge++], reference, label, err);
    Judge judge = new_judge(panel, step);
    bool ok = true;
    if (step_expects(step, OF_SCENE))
        judge_scene(&judge, renderer_scene(reference));
    else
        ok = kept ? judge_kept(&judge, frame, kept, err) : judge_golden(&judge, frame, err);
    ok = ok && conclude(panel, &judge, reference, label, err);
    judge_finish(&judge);
    return ok;
}

bool panel_adjourn(Panel *panel, const Snap *frame, Error *err) {
    for (size_t i = 0; i < arrlenu(panel->updates); i++) {
        const Step *step = panel->updates[i].step;
        const char *label = panel->updates[i].label;
        if (panel->failed_line)
            judge_report(panel->script, panel->desc, step, OUTCOME_FAILED, label,
                         "%s is not written, since its frame failed line %d", step->name,
                         panel->failed_line);
        else if (files_write_golden(panel->desc, step, &frame->picture, err))
            judge_report(panel->script, panel->desc, step, OUTCOME_UPDATED, label, "wrote %s",
                         step->name);
        else
            return step_blame(panel->script, step, err);
    }
    panel_finish(panel);
    return true;
}

void panel_finish(Panel *panel) {
    for (size_t i = 0; i < arrlenu(panel->judges); i++)
        judge_finish(&panel->judges[i]);
    for (size_t i = 0; i < arrlenu(panel->tables); i++)
        g_string_free(panel->tables[i].text, true);
    arrfree(panel->judges);
    arrfree(panel->tables);
    arrfree(panel->updates);
    *panel = (Panel){.script = panel->script, .desc = panel->desc};
}
