#include "core/scene/compile/plan.h"

#include "core/base/containers.h"
#include "core/scene/compile/count.h"

enum { MOST_STATES = 150000, FORECAST_STATES = 4096, FORECAST_GENERATIONS = 20000 };

// A random scene is not expanded unless it is expected to be within this many budgets.
static const double LUCK = 100;

// At which a moving scene is laid out: the first where all its expressions have values.
static const double TIMES[] = {0, 0.37, 1.37, 13.7, 137};

typedef enum {
    FORECAST_MAY_FIT,
    FORECAST_NEEDS_LUCK,
    FORECAST_TOO_LARGE,
    FORECAST_NOTHING_BY_DEFAULT
} Forecast;

Limits plan_limits(const Grammar *grammar, const Plan *plan) {
    bool lifted = plan->expansion.lift_default_limits;
    CountSetting generations = grammar->settings.max_generations;
    CountSetting objects = grammar->settings.max_objects;
    return (Limits){lifted && !generations.given ? UNLIMITED : generations.value,
                    lifted && !objects.given ? UNLIMITED : objects.value, INFINITY};
}

bool grammar_has_choices(const Grammar *grammar) {
    for (uint32_t i = 0; i < arrcount(grammar->rules); i++)
        if (grammar->rules[i].definition_count > 1)
            return true;
    return false;
}

bool set_is_inside_rule(const Grammar *grammar, uint32_t set) {
    const Definition *start = &grammar->definitions[GRAMMAR_START];
    return set - start->first_set >= start->set_count;
}

// A state graph knows nothing of limits that rules set, nor of `recursion depth`.
static bool can_be_counted(const Grammar *grammar) {
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++)
        if (grammar->sets[i].kind == SET_VALUE && grammar->sets[i].shapes_derivation &&
            set_is_inside_rule(grammar, i))
            return false;
    return !grammar->settings.depth_first.value;
}

// Choices by address have one seed and one pool, and only the table route can tell whether a rule's
// `set` comes early enough to give those.
static bool changes_chance(const Grammar *grammar) {
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        if (set_is_inside_rule(grammar, i) &&
            (set->kind == SET_SEED ||
             (set->kind == SET_VALUE && (set->offset == offsetof(Settings, pool) ||
                                         set->offset == offsetof(Settings, sync_random)))))
            return true;
    }
    return false;
}

static bool has_cycle(const StateGraph *graph) {
    g_auto(Components) components = state_graph_components(graph);
    bool cyclic = false;
    for (size_t i = 0; i < arrlenu(components.list); i++)
        cyclic |= components.list[i].cyclic;
    return cyclic;
}

static Forecast forecast(const Grammar *grammar, const Plan *plan) {
    // Expansion knows no time and no imports, and a turtle with productions is compiled to share
    // its rules.
    if (grammar->uses & USES_TIME || grammar->imports ||
        (grammar->by_address && changes_chance(grammar)) ||
        (grammar->plant && arrcount(grammar->definitions) > 1))
        return FORECAST_TOO_LARGE;
    if (!can_be_counted(grammar))
        return FORECAST_MAY_FIT;
    bool random = grammar_has_choices(grammar);
    Limits limits = plan_limits(grammar, plan);
    bool unlimited = limits.generations == UNLIMITED && limits.objects == UNLIMITED;
    bool shortened = limits.generations > FORECAST_GENERATIONS;
    limits.generations = shortened ? FORECAST_GENERATIONS : limits.generations;
    limits.budget = (double)plan->expansion.budget * (random ? LUCK : 1);
    StateGraph graph = state_graph_create(grammar, &(StateOptions){.most_states = FORECAST_STATES});
    Derivation count;
    Error ignored; // the route that is taken reports it
    Forecast result = FORECAST_MAY_FIT;
    if (count_generations(&graph, limits, &count, &ignored) && !graph.overflowed) {
        bool ran_on = shortened && count.end == END_MAX_GENERATIONS;
        if (count.end == END_OVER_BUDGET || count.objects > limits.budget ||
            (ran_on && unlimited && !random && has_cycle(&graph)))
            result = FORECAST_TOO_LARGE;
        else if (count.objects > (double)plan->expansion.budget)
            result = FORECAST_NEEDS_LUCK;
        else if (!random && !ran_on && count.objects == 0 &&
                 derivation_hit_default(&count, &grammar->settings))
            result = FORECAST_NOTHING_BY_DEFAULT;
    }
    state_graph_finish(&graph);
    return result;
}

static Plan plan_within(const Grammar *grammar, uint64_t budget, bool lifted) {
    Plan plan = {.expansion = {.budget = budget, .lift_default_limits = lifted},
                 .states.most_states = MOST_STATES};
    instances_forget(grammar);
    Forecast expected = forecast(grammar, &plan);
    if (expected == FORECAST_NOTHING_BY_DEFAULT && !lifted)
        return plan_within(grammar, budget, true);
    plan.exact = expected != FORECAST_TOO_LARGE;
    instances_forget(grammar);
    Expansion trial; // one that only counts takes half as long as one that keeps the objects
    if (expected == FORECAST_NEEDS_LUCK && expand(grammar, &plan.expansion, &trial, &(Error){0}))
        plan.exact = trial.derivation.end != END_OVER_BUDGET;
    return plan;
}

Plan plan_make(const Grammar *grammar, uint64_t budget) {
    return plan_within(grammar, budget ? budget : DEFAULT_BUDGET, false);
}

static bool try_later(const Grammar *grammar, StateOptions *states) {
    for (size_t i = 0; grammar->uses & USES_TIME && i < sizeof TIMES / sizeof *TIMES; i++) {
        if (TIMES[i] > states->time) {
            states->time = TIMES[i];
            return true;
        }
    }
    return false;
}

static void raise_set(Grammar *grammar, Plan *plan, Obstacle obstacle) {
    grammar_apply_set(grammar, obstacle.set);
    plan->raised_settings |= obstacle.setting;
}

bool plan_revise(Grammar *grammar, Plan *plan, Obstacle obstacle) {
    plan->states.coarse = obstacle.kind == OBSTACLE_TOO_MANY_SCALINGS;
    if (obstacle.kind == OBSTACLE_OVER_BUDGET)
        plan->exact = false;
    else if (obstacle.kind == OBSTACLE_NOTHING_DRAWN)
        *plan = plan_within(grammar, plan->expansion.budget, true);
    else if (obstacle.kind == OBSTACLE_NO_SHRINKING)
        plan->states.caps[plan->states.cap_count++] = obstacle.cap;
    else if (obstacle.kind == OBSTACLE_ENDLESS_VALUES)
        plan->states.horizon = true;
    else if (obstacle.kind == OBSTACLE_EARLY_SET)
        raise_set(grammar, plan, obstacle);
    else if (obstacle.kind == OBSTACLE_AT_THIS_TIME)
        return try_later(grammar, &plan->states);
    return obstacle.kind != OBSTACLE_FINAL;
}
