#include "core/scene/compile/summary.h"

#include <string.h>

#include "core/grammar/plant/plant.h"
#include "core/scene/compile/compile.h"

const char *const ROUTE_NAMES[] = {"exact", "table", "mixed"};

static void note_ending(const Compiled *compiled, const SceneSummary *summary, Notes *notes) {
    const Derivation *derivation = &compiled->derivation;
    bool by_depth = derivation->end == END_MAX_GENERATIONS;
    if (derivation_hit_default(derivation, &compiled->settings))
        notes_add(notes, NOTE_REMARK, NULL, NULL,
                  "the default limit of %d %s cut the scene; 'set %s N' or 'set %s unlimited' "
                  "lifts it",
                  by_depth ? DEFAULT_MAX_GENERATIONS : DEFAULT_MAX_OBJECTS,
                  by_depth ? "generations" : "objects", summary->ended_by, summary->ended_by);
    if (!compiled->plan.exact && grammar_has_choices(compiled->grammar) && !summary->endless &&
        !compiled->grammar->plant && !compiled->grammar->by_address)
        notes_add(notes, NOTE_REMARK, NULL, NULL,
                  "the scene goes through the rule table, where weighted rules choose by a hash of "
                  "each call's address and not as in Structure Synth");
}

static const char *why_empty(const Grammar *grammar, const SceneSummary *summary) {
    if (grammar->plant && grammar->plant->lsystem.notation == NOTATION_CPFG)
        return "; its word has no symbol that draws";
    if (grammar->plant)
        return "; only F and the letters of a 'draw' line make segments";
    if (grammar->definitions[GRAMMAR_START].statement_count == 0)
        return ", since there is no call outside a rule";
    return strcmp(summary->ended_by, "completion") != 0 ? " within its limits" : "";
}

SceneSummary summarize(const Compiled *compiled, Notes *notes) {
    const Plan *plan = &compiled->plan;
    const Derivation *derivation = &compiled->derivation;
    bool endless = compiled->cap_effect != CAP_IDLE || compiled->count.log_objects == INFINITY;
    bool rough = plan->states.coarse && settings_limit_size(&compiled->settings) &&
                 !compiled->counted_in_full;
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
        .bounded = compiled->cap_effect != CAP_SHOWS && compiled->bounds_hold.high == INFINITY &&
                   compiled->box.low.x <= compiled->box.high.x,
        .bounds = compiled->box,
        .rules = compiled->grammar->written_rules,
    };
    note_ending(compiled, &summary, notes);
    if (summary.objects == 0)
        notes_add(notes, NOTE_REMARK, NULL, NULL, "the scene draws nothing%s",
                  why_empty(compiled->grammar, &summary));
    return summary;
}
