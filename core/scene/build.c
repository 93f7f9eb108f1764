// Which route a scene takes, and within which limits.
#include <string.h>

#include "core/base/containers.h"
#include "core/scene/expand/exact.h"
#include "core/scene/parts.h"

enum { FORECAST_STATES = 4096, FORECAST_GENERATIONS = 20000 };

// A random scene is not even tried unless it is expected to be within this many budgets.
static const double LUCK = 100;

typedef enum { FORECAST_MAY_FIT, FORECAST_TOO_LARGE, FORECAST_NOTHING } Forecast;

void summary_count(SceneSummary *summary, const Tally *tally) {
    summary->objects = tally->objects;
    summary->log10_objects = tally->log_objects / M_LN10;
    summary->endless = tally->log_objects == INFINITY;
    summary->counted = tally->certain && tally->objects <= 0x1p53;
}

static CensusLimits limits_of(const Settings *settings, bool lifted) {
    const CountSetting *generations = &settings->max_generations;
    const CountSetting *objects = &settings->max_objects;
    return (CensusLimits){lifted && !generations->given ? UNLIMITED : generations->value,
                          lifted && !objects->given ? UNLIMITED : objects->value, INFINITY};
}

// The outline knows nothing of these.
static bool has_hidden_limits(const Grammar *grammar) {
    const Definition *start = &grammar->definitions[GRAMMAR_START];
    for (uint32_t i = 0; i < grammar->set_count; i++)
        if (grammar->sets[i].kind == SET_VALUE && grammar->sets[i].shapes_derivation &&
            i - start->first_set >= start->set_count)
            return true;
    return grammar->settings.depth_first.value;
}

static bool chooses(const Grammar *grammar) {
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        if (grammar->rules[i].definition_count > 1)
            return true;
    return false;
}

static bool is_endless(const Outline *outline) {
    Components components = outline_components(outline);
    bool cyclic = false;
    for (size_t i = 0; i < arrlenu(components.list); i++)
        cyclic |= components.list[i].cyclic;
    components_finish(&components);
    return cyclic;
}

// Saves expanding a scene only to find that it does not fit, or that it draws nothing.
static Forecast forecast(const Grammar *grammar, CensusLimits limits, uint64_t budget,
                         Census *census) {
    if (has_hidden_limits(grammar))
        return FORECAST_MAY_FIT;
    bool random = chooses(grammar);
    bool unlimited = limits.generations == UNLIMITED && limits.objects == UNLIMITED;
    bool shortened = limits.generations > FORECAST_GENERATIONS;
    limits.generations = shortened ? FORECAST_GENERATIONS : limits.generations;
    limits.budget = (double)budget * (random ? LUCK : 1);
    Outline outline;
    Error ignored; // the route that is taken reports it
    outline_init(&outline, &(OutlineDesc){.grammar = grammar, .most_states = FORECAST_STATES});
    Forecast result = FORECAST_MAY_FIT;
    if (census_run(&outline, &limits, census, &ignored) && !outline.overflowed) {
        bool ran_on = shortened && census->end == DERIVE_MAX_GENERATIONS;
        if (census->end == DERIVE_OVER_BUDGET || census->objects > limits.budget ||
            (ran_on && unlimited && !random && is_endless(&outline)))
            result = FORECAST_TOO_LARGE;
        else if (!random && !ran_on && census->objects == 0)
            result = FORECAST_NOTHING;
    }
    outline_finish(&outline);
    return result;
}

static bool ends_by_default(const Settings *settings, DeriveEnd end) {
    return end == DERIVE_MAX_GENERATIONS
               ? !settings->max_generations.given
               : (end == DERIVE_MAX_OBJECTS || end == DERIVE_MAX_PENDING) &&
                     !settings->max_objects.given;
}

static void record_end(Scene *scene, const Census *census, bool too_small, bool too_large) {
    SceneSummary *summary = &scene->summary;
    bool cut = census->end != DERIVE_FINISHED;
    bool by_depth = census->end == DERIVE_MAX_GENERATIONS;
    summary->generations = cut ? census->generations : UNLIMITED;
    summary->ended_by = cut                ? (by_depth ? "maxdepth" : "maxobjects")
                        : summary->endless ? "nothing"
                        : too_small        ? "minsize"
                        : too_large        ? "maxsize"
                                           : "completion";
    if (ends_by_default(&scene->settings, census->end))
        notes_add(&scene->notes, NOTE_REMARK, NULL, NULL,
                  "the default limit of %d %s cut the scene; 'set %s N' or 'set %s unlimited' "
                  "lifts it",
                  by_depth ? DEFAULT_MAX_GENERATIONS : DEFAULT_MAX_OBJECTS,
                  by_depth ? "generations" : "objects", summary->ended_by, summary->ended_by);
}

static void record_exact(Scene *scene, const ExactResult *exact) {
    const DeriveResult *derived = &exact->derived;
    double objects = (double)derived->objects;
    scene->settings = derived->settings;
    scene->summary.route = ROUTE_EXACT;
    scene->summary.bounds = exact->bounds;
    scene->summary.bounded = exact->bounds.low.x <= exact->bounds.high.x;
    summary_count(&scene->summary, &(Tally){objects, log(objects), true, true});
    record_end(scene, &(Census){derived->end, derived->generations, objects}, derived->too_small,
               derived->too_large);
    if (exact->too_far || derived->overflowed)
        notes_add(&scene->notes, NOTE_WARNING, NULL, NULL,
                  "the scene grows past the limit of %g units; what lies beyond is not drawn",
                  SHAPE_MAX_COORDINATE);
}

static void record_table(Scene *scene, const Census *census) {
    const Outline *outline = &scene->outline;
    record_end(scene, census, outline->too_small, outline->too_large);
    if (!scene->summary.counted && (outline->random || outline->desc.coarse) &&
        (census->end == DERIVE_MAX_OBJECTS || census->end == DERIVE_MAX_PENDING))
        notes_add(&scene->notes, NOTE_WARNING, NULL, NULL,
                  "the rule table cannot count this scene's objects, so 'maxobjects' ends it "
                  "where the expected count reaches the limit");
    if (chooses(scene->grammar) && !scene->summary.endless && !scene->grammar->turtle)
        notes_add(&scene->notes, NOTE_REMARK, NULL, NULL,
                  "the scene goes through the rule table, where weighted rules choose by a hash of "
                  "each call's address and not as in Structure Synth");
}

// Leaves `*end` at DERIVE_OVER_BUDGET if the scene needs the table.
static bool try_exact(Scene *scene, bool lifted, uint64_t budget, Census *end, Error *err) {
    const Grammar *grammar = scene->grammar;
    Forecast expected = FORECAST_TOO_LARGE;
    if (!(grammar->uses & USES_TIME) && (!grammar->turtle || grammar->definition_count == 1))
        expected = forecast(grammar, limits_of(&grammar->settings, lifted), budget, end);
    if (expected == FORECAST_NOTHING && !lifted && ends_by_default(&grammar->settings, end->end))
        return true;
    end->end = DERIVE_OVER_BUDGET;
    if (expected == FORECAST_TOO_LARGE)
        return true;
    ExactResult exact;
    scene->derivation = (DeriveDesc){.budget = budget, .lift_default_limits = lifted};
    if (!exact_build(grammar, &scene->derivation, scene->undrawn, &scene->builder, &exact, err))
        return false;
    *end = (Census){exact.derived.end, exact.derived.generations, (double)exact.derived.objects};
    if (end->end != DERIVE_OVER_BUDGET)
        record_exact(scene, &exact);
    return true;
}

static bool build_within(Scene *scene, bool lifted, uint64_t budget, Census *end, Error *err) {
    const Grammar *grammar = scene->grammar;
    builder_finish(&scene->builder);
    scene->settings = grammar->settings;
    scene->notes = grammar->notes;
    scene->summary = (SceneSummary){.limits_lifted = lifted, .rules = grammar->written_rules};
    scene->crowded = NULL;
    scene->from = -INFINITY;
    scene->to = INFINITY;
    if (!try_exact(scene, lifted, budget, end, err))
        return false;
    if (end->end != DERIVE_OVER_BUDGET)
        return true;
    if (!scene_unroll(scene, limits_of(&grammar->settings, lifted), end, err))
        return false;
    record_table(scene, end);
    return true;
}

static void remark_if_empty(Scene *scene) {
    const Grammar *grammar = scene->grammar;
    if (scene->summary.objects > 0)
        return;
    const char *cause = "";
    if (grammar->turtle)
        cause = "; only F and the letters of a 'draw' line make segments";
    else if (grammar->definitions[GRAMMAR_START].call_count == 0)
        cause = ", since there is no call outside a rule";
    else if (strcmp(scene->summary.ended_by, "completion") != 0)
        cause = " within its limits";
    notes_add(&scene->notes, NOTE_REMARK, NULL, NULL, "the scene draws nothing%s", cause);
}

bool scene_build(Scene *scene, uint64_t exact_budget, Error *err) {
    uint64_t budget = exact_budget ? exact_budget : DERIVE_DEFAULT_BUDGET;
    Census end = {0};
    if (!build_within(scene, false, budget, &end, err))
        return false;
    if (end.objects == 0 && ends_by_default(&scene->settings, end.end) &&
        !build_within(scene, true, budget, &end, err))
        return false;
    remark_if_empty(scene);
    scene->builder.table.top_seed = scene->grammar->lineage_seed;
    scene->builder.table.top_color = paint_to_hsva(PAINT_START);
    return true;
}
