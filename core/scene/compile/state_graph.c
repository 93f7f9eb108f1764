#include "core/scene/compile/state_graph.h"

#include "core/base/containers.h"
#include "core/scene/call/beat.h"
#include "core/scene/table/lineage.h"

enum { EDGES_A_STATE = 16 };
// Definitions with `md 0` can retire to each other for ever, and then draw nothing.
enum { SPARE_RETIREMENTS = 32 };

// What a call of a rule may turn out to run, once retirements are followed.
typedef struct {
    StateKey key;        // with this run counted
    uint32_t definition; // GRAMMAR_NONE for a primitive, or for nothing
    double chance;
    uint32_t state; // that chooses
} Choice;

void state_graph_check_size(StateGraph *graph) {
    uint64_t most = graph->keys.options.most_states;
    graph->overflowed |= instances_check(graph->keys.grammar, NULL) == INSTANCES_FULL ||
                         graph->keys.scalings.sizes_move || arrlenu(graph->states) > most ||
                         arrlenu(graph->edges) > most * EDGES_A_STATE ||
                         arrlenu(graph->alternatives) > most * EDGES_A_STATE ||
                         hmlenu(graph->keys.counters) > most * EDGES_A_STATE / 2;
}

// The state that has this key, which is added if it is new.
static uint32_t state_of(StateGraph *graph, const StateKey *key, Affine frame) {
    if (key->rule == GRAMMAR_NONE)
        return NO_STATE;
    uint32_t state = hmintern(graph->known, *key);
    if (state == arrcount(graph->states)) {
        if (!graph->frames || graph->keys.grammar->uses & USES_POSITION)
            arrput(graph->frames, frame);
        arrput(graph->states, ((State){.key = *key, .frame = arrcount(graph->frames) - 1}));
        key_count_state(&graph->keys, key);
    }
    return state;
}

StateGraph state_graph_create(const Grammar *grammar, const StateOptions *options) {
    StateGraph graph = {.keys = key_space_create(grammar, options)};
    StateKey start = key_of_top_level(&graph.keys);
    graph.start = state_of(&graph, &start, AFFINE_IDENTITY);
    return graph;
}

void state_graph_finish(StateGraph *graph) {
    key_space_finish(&graph->keys);
    arrfree(graph->states);
    arrfree(graph->alternatives);
    arrfree(graph->edges);
    arrfree(graph->frames);
    hmfree(graph->known);
}

static void gather_choices(StateGraph *graph, StateKey key, double chance, uint32_t retirements,
                           Choice **choices) {
    const Grammar *grammar = graph->keys.grammar;
    graph->overflowed |= arrcount(*choices) > graph->keys.options.most_states;
    if (retirements > grammar_written_definitions(grammar) + SPARE_RETIREMENTS)
        key.rule = GRAMMAR_NONE;
    if (key.rule == GRAMMAR_NONE || grammar->rules[key.rule].primitive || graph->overflowed) {
        arrput(*choices, ((Choice){key, GRAMMAR_NONE, .chance = chance}));
        return;
    }
    const Rule copy = grammar->rules[key.rule], *rule = &copy; // a retirement may move the rules
    uint32_t certain = key.beat                 ? beat_choose(grammar, key.beat, rule, retirements)
                       : rule->total_weight > 0 ? GRAMMAR_NONE
                                                : rule->first_definition;
    for (uint32_t i = 0; i < rule->definition_count; i++) {
        uint32_t definition = rule->first_definition + i;
        double share = certain == GRAMMAR_NONE
                           ? grammar->definitions[definition].weight / rule->total_weight
                           : definition == certain;
        Choice choice = {key, definition, .chance = chance * share};
        if (share > 0 && key_enter_definition(&graph->keys, &choice.key, definition))
            arrput(*choices, choice);
        else if (share > 0)
            gather_choices(graph, choice.key, choice.chance, retirements + 1, choices);
    }
}

// A retirement that is certain needs no state of its own, unless it uses up a draw of a beat.
static uint32_t target_of(StateGraph *graph, StateKey key, Affine frame) {
    const Grammar *grammar = graph->keys.grammar;
    for (uint32_t i = 0; i < grammar_written_definitions(grammar) && key.rule != GRAMMAR_NONE;
         i++) {
        const Rule *rule = &grammar->rules[key.rule];
        StateKey retired = key;
        if (rule->definition_count != 1 ||
            key_enter_definition(&graph->keys, &retired, rule->first_definition) ||
            retired.rule == GRAMMAR_NONE || retired.beat)
            break;
        key = retired;
    }
    return state_of(graph, &key, frame);
}

static Affine frame_of(const StateGraph *graph, const Choice *choice) {
    return graph->frames[graph->states[choice->state].frame];
}

static bool add_edges(StateGraph *graph, const Choice *choice, uint32_t statement, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    uint64_t product = grammar->statements[statement].product;
    uint16_t beat =
        (uint16_t)beat_of_callee(grammar, choice->key.beat, choice->definition, statement);
    StateKey caller = choice->key;
    bool blocked = key_takes_blocks(&graph->keys, &caller, statement);
    uint64_t stride = key_varies(&graph->keys, &caller, statement) ? 1 : product;
    graph->overflowed |=
        product / stride > (uint64_t)graph->keys.options.most_states * EDGES_A_STATE;
    for (uint64_t n = 0; n < product && !graph->overflowed; n += stride) {
        StateKey callee = caller;
        Affine frame = frame_of(graph, choice);
        callee.beat = beat;
        if (!key_call(&graph->keys, &callee, &frame,
                      site_in_body(grammar, statement, n, state_caller(graph, choice->state)), err))
            return false;
        Edge edge = {statement, target_of(graph, callee, frame), n, stride, blocked};
        if (n && arrlast(graph->edges).target == edge.target)
            arrlast(graph->edges).count += stride;
        else
            arrput(graph->edges, edge);
        state_graph_check_size(graph);
    }
    return true;
}

static uint32_t successor_of(StateGraph *graph, const Choice *choice) {
    const Definition *definition = &graph->keys.grammar->definitions[choice->definition];
    if (definition->successor == GRAMMAR_NONE || definition->max_depth != DEPTH_UNLIMITED ||
        key_depth_limit(&graph->keys, choice->definition) ||
        key_rules_recur(&graph->keys, definition->rule, definition->successor))
        return NO_STATE;
    StateKey key = choice->key;
    key.seeded = false;
    key.beat = 0;
    key_enter_rule(&graph->keys, &key,
                   instance_of_successor(graph->keys.grammar, choice->definition));
    return state_of(graph, &key, frame_of(graph, choice));
}

static bool add_alternative(StateGraph *graph, const Choice *choice, uint32_t threshold,
                            Error *err) {
    Alternative alternative = {.definition = choice->definition,
                               .threshold = threshold,
                               .first_edge = arrcount(graph->edges),
                               .successor = NO_STATE,
                               .chance = choice->chance};
    if (choice->definition != GRAMMAR_NONE) {
        instance_open(graph->keys.grammar, choice->definition);
        Definition definition = graph->keys.grammar->definitions[choice->definition];
        for (uint32_t i = 0; i < definition.statement_count; i++)
            if (!add_edges(graph, choice, definition.first_statement + i, err))
                return false;
        alternative.successor = successor_of(graph, choice);
    } else if (choice->key.rule != GRAMMAR_NONE) {
        Edge edge = {GRAMMAR_NONE, state_of(graph, &choice->key, frame_of(graph, choice)), 0, 1,
                     false};
        arrput(graph->edges, edge);
    }
    alternative.edge_count = arrcount(graph->edges) - alternative.first_edge;
    arrput(graph->alternatives, alternative);
    return true;
}

// A state that knows its seed makes its choice now.
static bool add_alternatives(StateGraph *graph, uint32_t state, Choice *choices, Error *err) {
    StateKey key = graph->states[state].key;
    double sum = 0;
    for (size_t i = 0; i < arrlenu(choices); i++) {
        choices[i].state = state;
        sum += choices[i].chance;
        bool last = i + 1 == arrlenu(choices);
        uint32_t threshold = last ? UINT32_MAX : (uint32_t)(fmin(sum, 1) * UINT32_MAX);
        if (!key.seeded) {
            if (!add_alternative(graph, &choices[i], threshold, err))
                return false;
        } else if (lineage_draw(key.seed) <= threshold) {
            choices[i].chance = 1;
            return add_alternative(graph, &choices[i], UINT32_MAX, err);
        }
    }
    return true;
}

bool state_graph_expand(StateGraph *graph, uint32_t state, Error *err) {
    uint32_t definitions = state_rule(graph, state)->definition_count;
    if (graph->states[state].alternative_count || definitions == 0)
        return true;
    AUTO_ARRAY Choice *choices = NULL;
    gather_choices(graph, graph->states[state].key, 1, 0, &choices);
    graph->random |= (definitions > 1 && !graph->states[state].key.beat) || arrlen(choices) > 1;
    uint32_t first = arrcount(graph->alternatives);
    bool added = add_alternatives(graph, state, choices, err);
    graph->states[state].first_alternative = first;
    graph->states[state].alternative_count = arrcount(graph->alternatives) - first;
    state_graph_check_size(graph);
    if (added && instances_check(graph->keys.grammar, NULL) == INSTANCES_FAILED)
        return instances_check(graph->keys.grammar, err) == INSTANCES_SOUND;
    return added;
}

bool state_graph_expand_all(StateGraph *graph, Error *err) {
    for (uint32_t state = 0; state < arrcount(graph->states) && !graph->overflowed; state++)
        if (!state_graph_expand(graph, state, err))
            return false;
    return true;
}

Components state_graph_components(const StateGraph *graph) {
    Graph plain = {0};
    for (uint32_t state = 0; state < arrcount(graph->states); state++) {
        graph_add_node(&plain);
        FOR_EACH_ALTERNATIVE (alternative, graph, state) {
            if (alternative->successor != NO_STATE)
                graph_add_edge(&plain, alternative->successor);
            FOR_EACH_EDGE (edge, graph, alternative)
                if (edge->target != NO_STATE)
                    graph_add_edge(&plain, edge->target);
        }
    }
    return graph_components(&plain);
}

const Alternative *state_choose(const StateGraph *graph, uint32_t state, uint32_t seed) {
    FOR_EACH_ALTERNATIVE (alternative, graph, state)
        if (lineage_draw(seed) <= alternative->threshold)
            return alternative;
    return NULL;
}
