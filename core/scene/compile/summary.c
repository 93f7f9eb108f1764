#include "core/scene/compile/summary.h"

#include <string.h>

#include "core/scene/call/site_tint.h"
#include "core/scene/compile/compile.h"

#define CANNOT "the rule table, which this scene needs, cannot express "

const char *const ROUTE_NAMES[] = {"exact", "table", "mixed"};

static const char *set_warning(const SetStatement *set) {
    bool on = set->kind == SET_VALUE && set->value.choice.value;
    if (set->offset == offsetof(Settings, depth_first) && on)
        return CANNOT "'set recursion depth'; limits count breadth first";
    return NULL;
}

static void warn_of_table(const Compiled *compiled, Notes *notes) {
    const Grammar *grammar = compiled->grammar;
    for (int i = 0; i < compiled->plan.states.cap_count; i++) {
        DepthCap cap = compiled->plan.states.caps[i];
        const Definition *definition = &grammar->definitions[cap.definition];
        grammar_note(grammar, definition->place, notes, NOTE_WARNING,
                     "rule '%.80s' never ends and does not shrink, so it is drawn as if it had "
                     "'md %u'",
                     grammar_rule_name(grammar, definition->rule), cap.depth);
    }
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        if (set_is_inside_rule(grammar, i) && set->kind != SET_NOTHING &&
            set->kind != SET_SEED_INITIAL)
            grammar_note(grammar, set->place, notes, NOTE_WARNING,
                         "the rule table ignores a 'set' inside a rule: %s", set->key);
        else if (set_warning(set))
            grammar_note(grammar, set->place, notes, NOTE_WARNING, "%s", set_warning(set));
    }
    for (uint32_t i = 0; i < arrcount(grammar->statements); i++)
        if (statement_passes_excess_color(grammar, &grammar->statements[i]))
            grammar_note(grammar, grammar->statements[i].place, notes, NOTE_WARNING,
                         CANNOT "a 'color' that its brace takes out of range; it is wrapped and "
                                "clamped at once");
    uint32_t misshapen = compiled->graph.keys.misshapen;
    if (misshapen != GRAMMAR_NONE)
        grammar_note(grammar, grammar->statements[misshapen].place, notes, NOTE_WARNING,
                     CANNOT "a sphere or a size limit under this uneven or changing scale; spheres "
                            "may be stretched, and sizes are approximate");
}

static void note_ending(const Compiled *compiled, const SceneSummary *summary, Notes *notes) {
    const Derivation *derivation = &compiled->derivation;
    bool by_depth = derivation->end == END_MAX_GENERATIONS;
    if (derivation_hit_default(derivation, &compiled->settings))
        notes_add(notes, NOTE_REMARK, NULL, NULL,
                  "the default limit of %d %s cut the scene; 'set %s N' or 'set %s unlimited' "
                  "lifts it",
                  by_depth ? DEFAULT_MAX_GENERATIONS : DEFAULT_MAX_OBJECTS,
                  by_depth ? "generations" : "objects", summary->ended_by, summary->ended_by);
    if (derivation->overflowed)
        notes_add(notes, NOTE_WARNING, NULL, NULL,
                  "the scene grows past the limit of %g units; what lies beyond is not drawn",
                  SHAPE_MAX_COORDINATE);
    if (compiled->plan.exact)
        return;
    if (!summary->counted && (compiled->graph.random || compiled->plan.states.coarse) &&
        derivation->end == END_MAX_OBJECTS)
        notes_add(notes, NOTE_WARNING, NULL, NULL,
                  "the rule table cannot count this scene's objects, so 'maxobjects' ends it "
                  "where the expected count reaches the limit");
    if (grammar_has_choices(compiled->grammar) && !summary->endless &&
        !compiled->grammar->is_lsystem)
        notes_add(notes, NOTE_REMARK, NULL, NULL,
                  "the scene goes through the rule table, where weighted rules choose by a hash of "
                  "each call's address and not as in Structure Synth");
}

static const char *why_empty(const Grammar *grammar, const SceneSummary *summary) {
    if (grammar->is_lsystem)
        return "; only F and the letters of a 'draw' line make segments";
    if (grammar->definitions[GRAMMAR_START].statement_count == 0)
        return ", since there is no call outside a rule";
    return strcmp(summary->ended_by, "completion") != 0 ? " within its limits" : "";
}

SceneSummary summarize(const Compiled *compiled, Notes *notes) {
    const Plan *plan = &compiled->plan;
    const Derivation *derivation = &compiled->derivation;
    // The caps stop rules that the file lets run for ever.
    bool capped = plan->states.cap_count > 0;
    bool endless = capped || compiled->count.log_objects == INFINITY;
    bool rough = plan->states.coarse && settings_limit_size(&compiled->settings);
    SceneSummary summary = {
        .route = plan->exact       ? ROUTE_EXACT
                 : compiled->mixed ? ROUTE_MIXED
                                   : ROUTE_TABLE,
        .ended_by = derivation->end == END_MAX_GENERATIONS ? "maxdepth"
                    : derivation->end == END_MAX_OBJECTS   ? "maxobjects"
                    : endless                              ? "nothing"
                    : derivation->too_small                ? "minsize"
                    : derivation->too_large                ? "maxsize"
                                                           : "completion",
        .limits_lifted = plan->expansion.lift_default_limits,
        .endless = endless,
        .counted =
            !endless && !rough && compiled->count.certain && compiled->count.objects <= 0x1p53,
        .objects = endless ? INFINITY : compiled->count.objects,
        .log10_objects = endless ? INFINITY : compiled->count.log_objects / M_LN10,
        .generations = derivation->end != END_FINISHED ? derivation->generations : UNLIMITED,
        .bounded = !capped && compiled->bounds_hold.high == INFINITY &&
                   compiled->box.low.x <= compiled->box.high.x,
        .bounds = compiled->box,
        .rules = compiled->grammar->written_rules,
    };
    if (!plan->exact)
        warn_of_table(compiled, notes);
    note_ending(compiled, &summary, notes);
    if (summary.objects == 0)
        notes_add(notes, NOTE_REMARK, NULL, NULL, "the scene draws nothing%s",
                  why_empty(compiled->grammar, &summary));
    return summary;
}
