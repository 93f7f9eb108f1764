#include "core/scene/compile/state_key.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

// A state that knows its seed has fixed calls, and so tight bounds, where the calls of any other
// vary from node to node. Only the first few states do, unless a share of all can do for the scene.
enum { STATES_A_SEEDED_STATE = 8 };
enum { FEW_SEEDED_STATES = 1024, MOST_SEEDED_CALLS = 1 << 18, COARSE_STEPS_AN_OCTAVE = 256 };

// What lies below a rule. A mesh counts only if no call with braces comes between.
enum { BELOW_SPHERE = 1, BELOW_MESH = 2, BELOW_RAND = 4, BELOW_CHOICE = 8 };

static Components rule_components(const Grammar *grammar) {
    Graph graph = {0};
    for (const Rule *rule = grammar->rules; rule < grammar->rules + arrcount(grammar->rules);
         rule++) {
        graph_add_node(&graph);
        for (uint32_t d = 0; d < rule->definition_count; d++) {
            const Definition *definition = &grammar->definitions[rule->first_definition + d];
            if (definition->successor != GRAMMAR_NONE)
                graph_add_edge(&graph, definition->successor);
            for (uint32_t i = 0; i < definition->statement_count; i++)
                graph_add_edge(&graph, grammar->statements[definition->first_statement + i].rule);
        }
    }
    return graph_components(&graph);
}

static unsigned find_below(const Grammar *grammar, const unsigned *below, const Rule *rule) {
    bool round = rule->primitive == PRIMITIVE_SPHERE || rule->primitive == PRIMITIVE_JOINT;
    unsigned found = round ? BELOW_SPHERE : rule->primitive == PRIMITIVE_MESH ? BELOW_MESH : 0;
    found |= rule->definition_count > 1 ? BELOW_CHOICE : 0;
    for (uint32_t d = 0; d < rule->definition_count; d++) {
        const Definition *definition = &grammar->definitions[rule->first_definition + d];
        if (definition->successor != GRAMMAR_NONE)
            found |= below[definition->successor];
        for (uint32_t i = 0; i < definition->statement_count; i++) {
            const Statement *call = &grammar->statements[definition->first_statement + i];
            found |= below[call->rule] & (call->loop_count ? ~(unsigned)BELOW_MESH : ~0U);
            found |= call->uses & USES_RAND ? BELOW_RAND : 0;
            found |=
                statement_draws_color(grammar, definition->first_statement + i) ? BELOW_CHOICE : 0;
        }
    }
    return found;
}

static void mark_below(KeySpace *keys, Component component) {
    const uint32_t *rules = &keys->rule_cycles.order[component.first];
    unsigned shared = 0; // what one rule of a cycle reaches, all do
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < component.count; i++) {
            unsigned found =
                find_below(keys->grammar, keys->below, &keys->grammar->rules[rules[i]]);
            shared |= found & ~(unsigned)BELOW_MESH;
            changed |= keys->below[rules[i]] != (found | shared);
            keys->below[rules[i]] = found | shared;
        }
    }
}

// At most how many calls in the whole scene have a `rand` below them.
static double count_seeds_needed(const KeySpace *keys) {
    const Grammar *grammar = keys->grammar;
    g_autofree double *needed = g_new0(double, arrcount(grammar->rules) + 1);
    FOR_EACH_OF (const Component, component, keys->rule_cycles.list, 0,
                 arrlenu(keys->rule_cycles.list)) {
        for (uint32_t i = 0; i < component->count; i++) {
            uint32_t index = keys->rule_cycles.order[component->first + i];
            const Rule *rule = &grammar->rules[index];
            if (!(keys->below[index] & BELOW_RAND))
                continue;
            FOR_EACH_OF (const Definition, definition, grammar->definitions, rule->first_definition,
                         rule->definition_count) {
                double sum = component->cyclic ? INFINITY : 1;
                if (definition->successor != GRAMMAR_NONE)
                    sum += needed[definition->successor];
                FOR_EACH_OF (const Statement, call, grammar->statements,
                             definition->first_statement, definition->statement_count)
                    sum += (double)call->product * needed[call->rule];
                needed[index] = fmax(needed[index], sum);
            }
        }
    }
    return needed[GRAMMAR_START];
}

static ScalingKey scaling_key(const Affine *scaling, bool sized) {
    ScalingKey key;
    double unit = sized ? 1 : vec_length(scaling->axis[2]);
    for (int i = 0; i < 3; i++) {
        Vec3 next = scaling->axis[(i + 1) % 3];
        key.lengths[i] = llround(1e7 * log(vec_length(scaling->axis[i]) / unit));
        key.angles[i] = llround(1e7 * vec_dot(vec_unit(scaling->axis[i]), vec_unit(next)));
    }
    return key;
}

KeySpace key_space_create(const Grammar *grammar, const StateOptions *options) {
    KeySpace keys = {grammar,
                     *options,
                     rule_components(grammar),
                     g_new0(unsigned, arrcount(grammar->rules) + 1),
                     loop_cache_create(grammar),
                     .misshapen = GRAMMAR_NONE};
    for (size_t i = 0; i < arrlenu(keys.rule_cycles.list); i++)
        mark_below(&keys, keys.rule_cycles.list[i]);
    uint64_t share = MAX(FEW_SEEDED_STATES, options->most_states / STATES_A_SEEDED_STATE);
    keys.most_seeded_states =
        count_seeds_needed(&keys) <= (double)share ? share : FEW_SEEDED_STATES;
    arrput(keys.scalings, AFFINE_IDENTITY);
    (void)hmintern(keys.scaling_keys, scaling_key(&AFFINE_IDENTITY, true));
    return keys;
}

void key_space_finish(KeySpace *keys) {
    components_finish(&keys->rule_cycles);
    g_free(keys->below);
    g_free(keys->cache);
    arrfree(keys->scratch);
    hmfree(keys->counters);
    arrfree(keys->scalings);
    hmfree(keys->scaling_keys);
}

uint32_t state_options_cap(const StateOptions *options, uint32_t definition) {
    for (int i = 0; i < options->cap_count; i++)
        if (options->caps[i].definition == definition)
            return options->caps[i].depth;
    return 0;
}

uint32_t key_depth_limit(const KeySpace *keys, uint32_t definition) {
    uint32_t own = definition_depth_limit(&keys->grammar->definitions[definition]);
    return own ? own : state_options_cap(&keys->options, definition);
}

bool key_rules_recur(const KeySpace *keys, uint32_t rule, uint32_t other) {
    uint32_t component = keys->rule_cycles.of[rule];
    return component == keys->rule_cycles.of[other] && keys->rule_cycles.list[component].cyclic;
}

static bool limits_size(const KeySpace *keys) {
    return settings_limit_size(&keys->grammar->settings);
}

static bool follows_scaling(const KeySpace *keys, uint32_t rule) {
    return limits_size(keys) || keys->below[rule] & BELOW_SPHERE;
}

void key_enter_rule(const KeySpace *keys, StateKey *key, uint32_t rule) {
    unsigned below = keys->below[rule];
    bool primitive = keys->grammar->rules[rule].primitive != PRIMITIVE_NONE;
    if (!key_rules_recur(keys, key->rule, rule))
        key->counters = 0;
    if (!follows_scaling(keys, rule) || (primitive && !(below & BELOW_SPHERE)))
        key->scaling = 0;
    if (!(below & BELOW_MESH) || !key->has_previous) {
        key->has_previous = false;
        key->mesh_from = (CallSite){0};
    }
    if (!(below & BELOW_RAND) || !key->seeded) {
        key->seeded = false;
        key->seed = 0;
    }
    if (!(below & BELOW_CHOICE))
        key->beat = 0;
    key->rule = rule;
}

// Equal lists of counters share their links, so that keys can be compared as bytes.
bool key_enter_definition(KeySpace *keys, StateKey *key, uint32_t definition) {
    uint32_t limit = key_depth_limit(keys, definition);
    if (limit == 0)
        return true;
    arrsetlen(keys->scratch, 0);
    for (; key->counters; key->counters = keys->counters[key->counters - 1].key.next)
        arrput(keys->scratch, keys->counters[key->counters - 1].key.counter);
    bool runs = call_count_depth(keys->grammar, definition, limit, &keys->scratch);
    while (arrlen(keys->scratch) > 0) {
        CounterLink link = {arrpop(keys->scratch), key->counters};
        key->counters = 1 + hmintern(keys->counters, link);
    }
    uint32_t successor = keys->grammar->definitions[definition].successor;
    if (!runs && successor == GRAMMAR_NONE)
        key->rule = GRAMMAR_NONE;
    else if (!runs)
        key_enter_rule(keys, key, successor);
    return runs;
}

// `calls` more states may have to keep their seeds.
static bool passes_seed(const KeySpace *keys, const StateKey *caller, uint32_t rule,
                        uint64_t calls) {
    return caller->seeded && keys->below[rule] & BELOW_RAND &&
           keys->seeded_states + calls <= keys->most_seeded_states &&
           keys->seeded_calls <= MOST_SEEDED_CALLS;
}

void key_count_state(KeySpace *keys, const StateKey *key) {
    if (!key->seeded || key->rule == GRAMMAR_START)
        return;
    const Grammar *grammar = keys->grammar;
    keys->seeded_states++;
    keys->seeded_calls += grammar->definitions[grammar->rules[key->rule].first_definition].product;
}

static bool is_even(const Affine *matrix) {
    ScalingKey key = scaling_key(matrix, false);
    return memcmp(&key, &(ScalingKey){0}, sizeof key) == 0;
}

static bool keeps_scaling(const KeySpace *keys, const StateKey *caller, const Statement *call) {
    bool keeps = !limits_size(keys) && caller->scaling == 0;
    for (uint32_t i = 0; keeps && i < call->loop_count; i++) {
        const Loop *loop = &keys->grammar->loops[call->first_loop + i];
        Affine matrix = loop->matrix;
        keeps = !loop->matrix_uses && shape_thicken(&matrix) && is_even(&matrix);
    }
    return keeps;
}

static bool has_random_alpha(const Grammar *grammar, const Statement *call) {
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            if (op->kind == OP_ALPHA && grammar->operands[op->first_operand].uses & USES_RAND)
                return true;
    return false;
}

bool key_varies(const KeySpace *keys, const StateKey *caller, uint32_t statement) {
    const Statement *call = &keys->grammar->statements[statement];
    return (follows_scaling(keys, call->rule) && !keeps_scaling(keys, caller, call)) ||
           keys->below[call->rule] & BELOW_MESH ||
           passes_seed(keys, caller, call->rule, call->product) ||
           (caller->seeded && call->uses & USES_RAND && has_random_alpha(keys->grammar, call));
}

static uint32_t share_scaling(KeySpace *keys, Affine scaling) {
    scaling.origin = (Vec3){0, 0, 0};
    if (!limits_size(keys))
        scaling = affine_times(&scaling, 1 / affine_largest_axis_entry(&scaling));
    ScalingKey key = scaling_key(&scaling, limits_size(keys));
    uint32_t index = hmintern(keys->scaling_keys, key);
    if (index == arrcount(keys->scalings))
        arrput(keys->scalings, scaling);
    return index;
}

// An even scaling that is at least as large, from a short list of sizes.
static Affine coarsen(const Affine *scaling) {
    double steps = ceil(log2(shape_stretch(scaling)) * COARSE_STEPS_AN_OCTAVE - 1e-6);
    return affine_times(&AFFINE_IDENTITY, exp2(steps / COARSE_STEPS_AN_OCTAVE));
}

// A key stands for all the states that differ only in what it leaves out, so any of them will do.
static CallFate apply(const KeySpace *keys, const StateKey *key, CallSite site, double time,
                      CallState *state, Error *err) {
    CallContext context = {
        keys->grammar, &keys->grammar->settings, time, true, key_moving_uses(key), keys->cache, 0};
    *state = (CallState){.here = {keys->scalings[key->scaling], {.alpha = key->invisible ? 0 : 1}},
                         .has_previous = key->has_previous};
    return call_apply(&context, site, COLOR_START, state, err);
}

static bool changes_with_time(const KeySpace *keys, const StateKey *caller, CallSite site,
                              const Affine *scaling) {
    CallState later;
    if (!(keys->grammar->statements[site.statement].uses & USES_TIME) ||
        apply(keys, caller, site, keys->options.time + 0.618, &later, &(Error){0}) == CALL_FAILS ||
        !shape_thicken(&later.here.matrix))
        return false;
    ScalingKey now = scaling_key(scaling, limits_size(keys));
    ScalingKey then = scaling_key(&later.here.matrix, limits_size(keys));
    return memcmp(&now, &then, sizeof now) != 0;
}

static uint32_t callee_scaling(KeySpace *keys, const StateKey *caller, CallSite site,
                               const CallState *callee) {
    Affine scaling = callee->here.matrix;
    if (!follows_scaling(keys, callee->rule) || !shape_thicken(&scaling))
        return caller->scaling;
    if (changes_with_time(keys, caller, site, &scaling))
        keys->misshapen = site.statement;
    if (keys->options.coarse && keys->grammar->rules[callee->rule].primitive == PRIMITIVE_NONE) {
        if (keys->below[callee->rule] & BELOW_SPHERE && !is_even(&scaling))
            keys->misshapen = site.statement;
        scaling = coarsen(&scaling);
    }
    return share_scaling(keys, scaling);
}

bool key_call(KeySpace *keys, StateKey *key, CallSite site, Error *err) {
    const Statement *call = &keys->grammar->statements[site.statement];
    CallState callee;
    CallFate fate = apply(keys, key, site, keys->options.time, &callee, err);
    // Coarse sizes are rounded up, so it is left to the engines to find a call too large.
    if (fate == CALL_TOO_SMALL || (fate == CALL_TOO_LARGE && !keys->options.coarse)) {
        derivation_note_fate(&keys->dropped, fate);
        key->rule = GRAMMAR_NONE;
    }
    if (fate == CALL_FAILS || key->rule == GRAMMAR_NONE)
        return fate != CALL_FAILS;
    key->scaling = callee_scaling(keys, key, site, &callee);
    key->invisible = callee.here.color.alpha <= 0;
    key->has_previous = callee.has_previous;
    if (call->loop_count)
        key->mesh_from = (CallSite){site.statement, call->uses & USES_RAND ? site.seed : 0, site.n};
    // A statement that has begun to pass its seed on goes on doing so.
    key->seeded = passes_seed(keys, key, call->rule, call->product - site.n) &&
                  (site.n == 0 || call->product <= keys->most_seeded_states);
    key->seed = site.seed;
    key_enter_rule(keys, key, callee.rule);
    return true;
}
