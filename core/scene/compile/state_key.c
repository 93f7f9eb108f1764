#include "core/scene/compile/state_key.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/base/digest.h"
#include "core/scene/call/blocks.h"
#include "core/scene/call/rule_traits.h"
#include "core/scene/table/motion.h"

// A state that knows its seed has fixed calls, and so tight bounds, where the calls of any other
// vary from node to node. Only the first few states do, unless a share of all can do for the scene.
enum { STATES_A_SEEDED_STATE = 8 };
enum { FEW_SEEDED_STATES = 1024, MOST_SEEDED_CALLS = 1 << 18 };
enum { MOST_COLORS = 4096, FEWEST_BLOCKED_CALLS = 1024 };

static const double SPECK = 1e-10; // of its caller's frame; no row's bounds are so small

// KEY_NO_COLOR once there are too many.
static uint32_t share_color(KeySpace *keys, Color color) {
    if (hmlen(keys->colors) < MOST_COLORS)
        (void)hmintern(keys->colors, color);
    return (uint32_t)(1 + hmgeti(keys->colors, color));
}

Color key_color(const KeySpace *keys, uint32_t color) {
    return color == KEY_NO_COLOR ? COLOR_START : keys->colors[color - 1].key;
}

StateKey key_of_top_level(KeySpace *keys) {
    bool graded = keys->below[GRAMMAR_START] & BELOW_GRADING;
    return (StateKey){.rule = GRAMMAR_START,
                      .seed = keys->grammar->lineage_seed,
                      .color = graded ? share_color(keys, COLOR_START) : KEY_NO_COLOR,
                      .seeded = true};
}

KeySpace key_space_create(const Grammar *grammar, const StateOptions *options) {
    KeySpace keys = {grammar, *options, rule_components(grammar),
                     .cache = loop_cache_create(grammar),
                     .scalings = scalings_create(grammar, options->time, options->coarse)};
    keys.below = rules_find_below(grammar, &keys.rule_cycles);
    uint64_t share = MAX(FEW_SEEDED_STATES, options->most_states / STATES_A_SEEDED_STATE);
    keys.most_seeded_states =
        rules_count_seeds(grammar, &keys.rule_cycles, keys.below) <= (double)share
            ? share
            : FEW_SEEDED_STATES;
    return keys;
}

void key_space_finish(KeySpace *keys) {
    components_finish(&keys->rule_cycles);
    g_free(keys->below);
    g_free(keys->cache);
    arrfree(keys->scratch);
    hmfree(keys->counters);
    scalings_finish(&keys->scalings);
    hmfree(keys->colors);
}

uint32_t state_options_cap(const StateOptions *options, uint32_t definition) {
    for (int i = 0; i < options->cap_count; i++)
        if (options->caps[i].definition == definition)
            return options->caps[i].depth;
    return 0;
}

uint32_t key_depth_limit(const KeySpace *keys, uint32_t definition) {
    uint32_t own = definition_depth_limit(&keys->grammar->definitions[definition]);
    return own ? own
               : state_options_cap(&keys->options,
                                   definition_as_written(keys->grammar, definition));
}

bool key_rules_recur(const KeySpace *keys, uint32_t rule, uint32_t other) {
    uint32_t component = keys->rule_cycles.of[rule_as_written(keys->grammar, rule)];
    return component == keys->rule_cycles.of[rule_as_written(keys->grammar, other)] &&
           keys->rule_cycles.list[component].cyclic;
}

static bool limits_size(const KeySpace *keys) {
    return settings_limit_size(&keys->grammar->settings);
}

static bool follows_scaling(const KeySpace *keys, uint32_t rule) {
    return limits_size(keys) || keys->below[rule_as_written(keys->grammar, rule)] & BELOW_SPHERE;
}

void key_enter_rule(const KeySpace *keys, StateKey *key, uint32_t rule) {
    if (rule == GRAMMAR_NONE ||
        (keys->options.horizon && keys->grammar->rules[rule].ancestors > INSTANCE_HORIZON)) {
        key->rule = GRAMMAR_NONE;
        return;
    }
    unsigned below = keys->below[rule_as_written(keys->grammar, rule)];
    bool primitive = keys->grammar->rules[rule].primitive != PRIMITIVE_NONE;
    if (!key_rules_recur(keys, key->rule, rule))
        key->counters = 0;
    if (!follows_scaling(keys, rule) || (primitive && !(below & BELOW_SPHERE)))
        key->scaling = 0;
    if (!(below & BELOW_MESH) || !key->has_previous) {
        key->has_previous = false;
        key->mesh_from = (CallSite){0};
        key->mesh_moving = 0;
        key->previous_color = KEY_NO_COLOR;
    }
    if (!(below & BELOW_GRADING) && key->previous_color == KEY_NO_COLOR)
        key->color = KEY_NO_COLOR;
    if (!(below & BELOW_RAND) || !key->seeded) {
        key->seeded = false;
        key->seed = 0;
    }
    if (!(below & BELOW_POSITION) || !key->seeded)
        key->frame = 0;
    if (!(below & BELOW_LEVEL))
        key->level = 0;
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
    if (!runs)
        key_enter_rule(keys, key, instance_of_successor(keys->grammar, definition));
    return runs;
}

// Whether the positions that are used below a statement change with time.
static bool moves_positions(const KeySpace *keys, const Statement *call) {
    return keys->below[call->rule] & BELOW_POSITION &&
           statement_still_loops(keys->grammar, call, USES_TIME) < call->loop_count;
}

// `calls` more states may have to keep their seeds.
static bool passes_seed(const KeySpace *keys, const StateKey *caller, const Statement *call,
                        uint64_t calls) {
    uint32_t rule = call->rule;
    if (keys->below[rule] & BELOW_RANDOM_ARGUMENT)
        return caller->seeded;
    return caller->seeded && keys->below[rule] & BELOW_RAND && !moves_positions(keys, call) &&
           keys->seeded_states + calls <= keys->most_seeded_states &&
           keys->seeded_calls <= MOST_SEEDED_CALLS;
}

void key_count_state(KeySpace *keys, const StateKey *key) {
    if (!key->seeded || key->rule == GRAMMAR_START)
        return;
    const Grammar *grammar = keys->grammar;
    keys->seeded_states++;
    if (grammar->rules[key->rule].definition_count > 0)
        keys->seeded_calls +=
            grammar->definitions[grammar->rules[key->rule].first_definition].product;
}

static bool has_random_alpha(const Grammar *grammar, const Statement *call) {
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        if (loop_alpha_uses(grammar, loop) & USES_NODE)
            return true;
    return false;
}

bool key_varies(const KeySpace *keys, const StateKey *caller, uint32_t statement) {
    const Statement *call = &keys->grammar->statements[statement];
    return arguments_vary(call->arguments) ||
           (follows_scaling(keys, call->rule) &&
            (caller->scaling != 0 || !scalings_stay_even(&keys->scalings, call))) ||
           keys->below[call->rule] & (BELOW_MESH | BELOW_GRADING) ||
           passes_seed(keys, caller, call, call->product) ||
           (caller->seeded && call->uses & USES_NODE && has_random_alpha(keys->grammar, call));
}

// Elsewhere the calls are few enough to be sorted by place, which is tighter.
bool key_takes_blocks(const KeySpace *keys, StateKey *caller, uint32_t statement) {
    const Statement *call = &keys->grammar->statements[statement];
    unsigned below = keys->below[call->rule];
    StateKey typical = *caller;
    typical.seeded = false;
    if (call->product <=
            (below & (BELOW_PIECE | BELOW_POSITION) ? FEWEST_BLOCKED_CALLS : MOST_TABLE_CALLS) ||
        passes_seed(keys, caller, call, call->product) || key_varies(keys, &typical, statement) ||
        (caller->beat && statement_draws_color(keys->grammar, statement)) ||
        !statement_suits_blocks(keys->grammar, statement))
        return false;
    *caller = typical;
    return true;
}

// A key stands for all the states that differ only in what it leaves out, so any of them will do.
// The matrix that results is the call's own.
static bool apply(const KeySpace *keys, const StateKey *key, CallSite site, CallState *state,
                  Error *err) {
    CallContext context = {keys->grammar,
                           &keys->grammar->settings,
                           keys->options.time,
                           true,
                           key_moving_uses(key),
                           keys->cache,
                           0};
    Color color = key_color(keys, key->color);
    color.alpha = key->invisible ? 0 : color.alpha;
    *state =
        (CallState){.here = {AFFINE_IDENTITY, color, false}, .has_previous = key->has_previous};
    return call_apply(&context, site, COLOR_START, state, err) != CALL_FAILS;
}

static bool knows_callee_color(const KeySpace *keys, const StateKey *caller,
                               const Statement *call) {
    const Grammar *grammar = keys->grammar;
    ColorMode mode =
        grammar->loops[call->first_loop + statement_last_color_set(grammar, call)].color.mode;
    return !(statement_color_uses(grammar, call) & key_moving_uses(caller)) &&
           (mode == COLOR_ABSOLUTE || (mode == COLOR_RELATIVE && caller->color != KEY_NO_COLOR));
}

// What a mesh below must know of a call with braces.
static void note_braces(KeySpace *keys, StateKey *key, CallSite site, Color color) {
    const Statement *call = &keys->grammar->statements[site.statement];
    uint32_t before = key->color;
    bool wanted =
        keys->below[call->rule] & BELOW_GRADING || grades_mesh(keys->grammar, keys->below, call);
    key->color =
        wanted && knows_callee_color(keys, key, call) ? share_color(keys, color) : KEY_NO_COLOR;
    key->previous_color = key->color == KEY_NO_COLOR ? KEY_NO_COLOR : before;
    key->mesh_from =
        (CallSite){site.statement, call->uses & USES_NODE ? site.seed : 0, site.n, site.spot};
    if (!(call->uses & (USES_POSITION | USES_LEVEL)))
        key->mesh_from.spot = (Spot){0};
    key->mesh_moving = (uint8_t)(call->uses & key_moving_uses(key));
}

// Whether parameters have left a call too small to be seen, at any time. A dot never is.
static bool is_speck(const KeySpace *keys, const StateKey *caller, const Statement *call,
                     const Affine *matrix) {
    const Grammar *grammar = keys->grammar;
    if (!keys->options.horizon || !grammar->rules[caller->rule].written ||
        keys->below[call->rule] & (BELOW_DOT | BELOW_MESH) ||
        key_rules_recur(keys, caller->rule, call->rule))
        return false;
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            if ((op->kind == OP_SCALE || op->kind == OP_MATRIX) && op->uses)
                return false;
    return affine_largest_axis_entry(matrix) < SPECK;
}

static bool may_set_alpha(const Grammar *grammar, const Rule *rule) {
    return rule->primitive == PRIMITIVE_PIECE && grammar->imports[rule->import].sets_color;
}

bool key_call(KeySpace *keys, StateKey *key, Affine *frame, CallSite site, Error *err) {
    const Statement *call = &keys->grammar->statements[site.statement];
    CallState callee;
    if (!apply(keys, key, site, &callee, err))
        return false;
    if (keys->below[call->rule] & BELOW_RANDOM_ARGUMENT && moves_positions(keys, call))
        return grammar_error(keys->grammar, call->place, err,
                             "this call moves the positions that are used below it, so no argument "
                             "there can use px, py, pz or rand; use them inside braces");
    ScaledCall scaled = {site, key_moving_uses(key), callee.here.matrix,
                         keys->below[call->rule] & BELOW_SPHERE,
                         key_rules_recur(keys, key->rule, call->rule)};
    CallFate fate = follows_scaling(keys, call->rule)
                        ? scalings_follow(&keys->scalings, &scaled, &key->scaling)
                        : CALL_RUNS;
    derivation_note_fate(&keys->dropped, fate);
    bool speck = is_speck(keys, key, call, &callee.here.matrix);
    keys->has_specks |= speck;
    if (fate != CALL_RUNS || speck) {
        key->rule = GRAMMAR_NONE;
        return true;
    }
    key->invisible = callee.here.color.alpha <= 0 &&
                     !may_set_alpha(keys->grammar, &keys->grammar->rules[call->rule]);
    key->has_previous = callee.has_previous;
    if (call->loop_count)
        note_braces(keys, key, site, callee.here.color);
    // A statement that has begun to pass its seed on goes on doing so.
    key->seeded = passes_seed(keys, key, call, call->product - site.n) &&
                  (site.n == 0 || call->product <= keys->most_seeded_states ||
                   keys->below[call->rule] & BELOW_RANDOM_ARGUMENT);
    key->seed = site.seed;
    key->level = MIN(key->level + 1, MOST_LEVEL);
    if (keys->below[call->rule] & BELOW_POSITION) {
        *frame = affine_compose(frame, &callee.here.matrix);
        key->frame = (uint32_t)(digest_add(DIGEST_START, frame, sizeof *frame) >> 32);
    }
    key_enter_rule(keys, key, site_callee(keys->grammar, site));
    return true;
}
