#include "core/scene/compile/census/inner_sets.h"

#include "core/scene/compile/census/reach.h"
#include "core/scene/table/table.h"

#define SETS(set, member) ((set)->kind == SET_VALUE && (set)->offset == offsetof(Settings, member))
#define FOR_EACH_SET(name, grammar, definition)                                                    \
    FOR_EACH_OF (const SetStatement, name, (grammar)->sets, (definition)->first_set,               \
                 (definition)->set_count)

// The settings that shape the rows, as bits.
enum { FIXED_SEED = 1, FIXED_RNG = 2, FIXED_SYNC = 4, FIXED_POOL = 8 };
enum { FIXED_MIN_SIZE = 16, FIXED_MAX_SIZE = 32 };

static uint32_t fixed_setting(const SetStatement *set) {
    return set->kind == SET_SEED    ? FIXED_SEED
           : SETS(set, old_rng)     ? FIXED_RNG
           : SETS(set, sync_random) ? FIXED_SYNC
           : SETS(set, pool)        ? FIXED_POOL
           : SETS(set, min_size)    ? FIXED_MIN_SIZE
           : SETS(set, max_size)    ? FIXED_MAX_SIZE
                                    : 0;
}

static bool draws_color(const Grammar *grammar, uint32_t first_statement, uint32_t count) {
    FOR_EACH_OF (const Statement, call, grammar->statements, first_statement, count)
        FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
            if (loop->color.mode == COLOR_RANDOM)
                return true;
    return false;
}

static bool is_of_look(const SetStatement *set) {
    return set->kind == SET_VALUE && !set->shapes_derivation;
}

// The fixed settings that nothing in the grammar depends on.
static uint32_t idle_settings(const Grammar *grammar) {
    bool colors = draws_color(grammar, 0, arrcount(grammar->statements));
    return (colors ? 0 : FIXED_POOL) |
           (colors || grammar_has_choices(grammar) ? 0 : FIXED_SEED | FIXED_RNG | FIXED_SYNC) |
           (grammar->settings.depth_first.value ? FIXED_SYNC : 0);
}

InnerSets inner_sets_start(const Grammar *grammar, const Plan *plan) {
    InnerSets sets = {grammar, grammar->settings, .raised = plan->raised_settings,
                      .sizes = {INFINITY, 0}};
    Limits limits = plan_limits(grammar, plan);
    sets.settings.max_generations.value = limits.generations;
    sets.settings.max_objects.value = limits.objects;

    // The order of the sets of a look counts only if they disagree.
    Settings latest = {0};
    bool seen[sizeof(Settings)] = {0};
    bool disputed[sizeof(Settings)] = {0};
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        if (!set_is_inside_rule(grammar, i) || !is_of_look(set))
            continue;
        disputed[set->offset] |= seen[set->offset] && !settings_agree(&latest, set);
        seen[set->offset] = true;
        settings_apply(&latest, set);
    }
    uint32_t idle = idle_settings(grammar);
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        bool in_order = set_is_inside_rule(grammar, i) &&
                        (is_of_look(set) ? disputed[set->offset]
                                         : SETS(set, max_objects) || fixed_setting(set) & ~idle ||
                                               (SETS(set, max_generations) &&
                                                !grammar->settings.depth_first.value));
        arrput(sets.in_order, in_order);
        sets.any |= in_order;
        sets.sized |= in_order && fixed_setting(set) & (FIXED_MIN_SIZE | FIXED_MAX_SIZE);
    }
    return sets;
}

void inner_sets_finish(InnerSets *sets) {
    arrfree(sets->in_order);
}

bool inner_sets_admit(InnerSets *sets, const Affine *matrix) {
    double size = matrix_size(matrix);
    int side = size_compare(size, sets->settings.min_size.value, sets->settings.max_size.value);
    sets->too_small |= side < 0;
    sets->too_large |= side > 0;
    if (side == 0)
        sets->sizes = (Interval){fmin(sets->sizes.low, size), fmax(sets->sizes.high, size)};
    return side == 0;
}

// A seed or a generator starts the random numbers again even if it is the one in force.
static bool has_effect(const InnerSets *sets, const SetStatement *set) {
    uint32_t fixed = fixed_setting(set);
    // A limit that the file gives is never lifted, though it equal the default.
    bool confirms = (SETS(set, max_objects) && !sets->settings.max_objects.given) ||
                    (SETS(set, max_generations) && !sets->settings.max_generations.given);
    return fixed & (FIXED_SEED | FIXED_RNG) || confirms || !settings_agree(&sets->settings, set);
}

// Whether the calls so far would have done the same had the set been at the top level.
static bool is_early(const InnerSets *sets, const SetStatement *set) {
    double size = set->value.number.value;
    switch (fixed_setting(set)) {
    case FIXED_MIN_SIZE:
        return !sets->too_small && size_compare(sets->sizes.low, size, 0) == 0;
    case FIXED_MAX_SIZE:
        return !sets->too_large && size_compare(sets->sizes.high, 0, size) == 0;
    case FIXED_POOL:
        return !sets->colored;
    default:
        return !sets->colored && !sets->chosen;
    }
}

static Obstacle run_set(InnerSets *sets, const SetStatement *set, Error *err) {
    uint32_t fixed = fixed_setting(set);
    if (!fixed)
        settings_apply(&sets->settings, set);
    if (!fixed || !has_effect(sets, set))
        return (Obstacle){0};
    bool early = is_early(sets, set);
    // The table has a generator of its own.
    if (early &&
        (fixed == FIXED_RNG || (fixed == FIXED_SEED && set->seed == sets->grammar->lineage_seed)))
        return (Obstacle){0};
    if (early && !(sets->raised & fixed))
        return (Obstacle){OBSTACLE_EARLY_SET, .set = set, .setting = fixed};
    grammar_error(sets->grammar, set->place, err,
                  "this 'set %s' acts when part of the scene is built, but the rule table, which "
                  "this scene needs, has one '%s' for all of it; move it out of the rule",
                  set->key, set->key);
    return (Obstacle){.kind = OBSTACLE_FINAL};
}

Obstacle inner_sets_run(InnerSets *sets, const StateGraph *graph, uint32_t state,
                        const Alternative *body, Error *err) {
    const Grammar *grammar = sets->grammar;
    if (!sets->any)
        return (Obstacle){0};
    sets->chosen |= state_rule(graph, state)->definition_count > 1;
    if (body->definition == GRAMMAR_NONE)
        return (Obstacle){0};
    const Definition *definition = &grammar->definitions[body->definition];
    sets->chosen |= grammar->rules[definition->rule].definition_count > 1;
    uint32_t done = 0; // statements whose colours are drawn
    FOR_EACH_SET (set, grammar, definition) {
        if (!sets->in_order[set - grammar->sets])
            continue;
        uint32_t before = definition_statements_before(grammar, definition, set);
        sets->colored = sets->colored ||
                        draws_color(grammar, definition->first_statement + done, before - done);
        done = before;
        Obstacle obstacle = run_set(sets, set, err);
        if (obstacle.kind != OBSTACLE_NONE)
            return obstacle;
    }
    sets->colored = sets->colored || draws_color(grammar, definition->first_statement + done,
                                                 definition->statement_count - done);
    return (Obstacle){0};
}

static const SetStatement *first_with_effect(const InnerSets *sets, uint32_t definition) {
    const Grammar *grammar = sets->grammar;
    FOR_EACH_SET (set, grammar, &grammar->definitions[definition])
        if (sets->in_order[set - grammar->sets] && has_effect(sets, set))
            return set;
    return NULL;
}

const SetStatement *inner_sets_ahead(const InnerSets *sets, const StateGraph *graph,
                                     const uint32_t *states, size_t count) {
    if (!sets->any)
        return NULL;
    bool *met = g_new0(bool, arrcount(graph->states) + 1);
    AUTO_ARRAY uint32_t *queue = NULL;
    for (size_t i = 0; i < count; i++)
        arrput(queue, states[i]);
    const SetStatement *set = NULL;
    for (size_t i = 0; !set && i < arrlenu(queue); i++) {
        FOR_EACH_ALTERNATIVE (body, graph, queue[i]) {
            if (!set && body->definition != GRAMMAR_NONE)
                set = first_with_effect(sets, body->definition);
            FOR_EACH_EDGE (edge, graph, body) {
                if (edge->target == NO_STATE || met[edge->target])
                    continue;
                met[edge->target] = true;
                arrput(queue, edge->target);
            }
        }
    }
    g_free(met);
    return set;
}

typedef struct {
    const Grammar *grammar;
    size_t offset;
} Look;

static bool sets_look(const void *context, const StateKey *key, uint32_t definition) {
    (void)key;
    const Look *look = context;
    FOR_EACH_SET (set, look->grammar, &look->grammar->definitions[definition])
        if (definition != GRAMMAR_START && is_of_look(set) && set->offset == look->offset)
            return true;
    return false;
}

bool inner_sets_run_rest(InnerSets *sets, const StateGraph *graph, Error *err) {
    const Grammar *grammar = sets->grammar;
    bool seen[sizeof(Settings)] = {0};
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        if (!set_is_inside_rule(grammar, i) || !is_of_look(set) || sets->in_order[i] ||
            seen[set->offset] || !has_effect(sets, set))
            continue;
        seen[set->offset] = true;
        Reach reach = reach_find(graph, (Wanted){sets_look, &(Look){grammar, set->offset}});
        if (reach == REACH_PERHAPS)
            return inner_set_refuse(grammar, set, err);
        if (reach == REACH_SURELY)
            settings_apply(&sets->settings, set);
    }
    return true;
}

bool inner_set_refuse(const Grammar *grammar, const SetStatement *set, Error *err) {
    return grammar_error(grammar, set->place, err,
                         "the scene is too large to tell whether, or when, this 'set %s' is "
                         "reached; move it out of the rule",
                         set->key);
}
