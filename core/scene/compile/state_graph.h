// A derivation with its equal subtrees merged: a graph whose nodes are states (see state_key.h) and
// whose edges are calls. An endless scene is a cycle in it.
#pragma once

#include "core/base/containers.h"
#include "core/scene/compile/state_key.h"

#define NO_STATE UINT32_MAX // also the target of a call that a size limit drops

// Consecutive calls of one statement that lead to the same state.
typedef struct {
    uint32_t statement; // GRAMMAR_NONE for the primitive that a rule retires to
    uint32_t target;
    uint64_t first, count;
    bool blocked; // see key_takes_blocks()
} Edge;

// One of the bodies that a state chooses among.
typedef struct {
    uint32_t definition; // GRAMMAR_NONE if the rule retires to a primitive, which is the one edge
    uint32_t threshold;  // see TableBody
    uint32_t first_edge, edge_count;
    uint32_t successor; // the state that `md unlimited >` names, or NO_STATE
    double chance;
} Alternative;

typedef struct {
    StateKey key;
    // None for a primitive, or until the state is expanded.
    uint32_t first_alternative, alternative_count;
    uint32_t frame; // into the graph's `frames`
} State;

// The arrays are stb_ds arrays, and move as states are expanded.
typedef struct {
    KeySpace keys;
    State *states;
    Alternative *alternatives;
    Edge *edges;
    Affine *frames; // of the first node that reached a state, if the grammar uses positions
    struct {
        StateKey key;
    } * known; // beside `states`
    uint32_t start;
    bool overflowed; // it needs more states than it may have, and is of no use
    bool random;     // some state has a choice
} StateGraph;

StateGraph state_graph_create(const Grammar *grammar, const StateOptions *options);
void state_graph_finish(StateGraph *graph); // accepts a zeroed graph

// These fail where an expression does. The first does nothing to a state that is expanded.
bool state_graph_expand(StateGraph *graph, uint32_t state, Error *err);
bool state_graph_expand_all(StateGraph *graph, Error *err);

// Sets `overflowed` if it has grown too large.
void state_graph_check_size(StateGraph *graph);

Components state_graph_components(const StateGraph *graph);

// The alternative that a call with this seed runs; NULL for a state that has none.
const Alternative *state_choose(const StateGraph *graph, uint32_t state, uint32_t seed);

// One of its nodes. That is the only one if the state knows its seed.
static inline Caller state_caller(const StateGraph *graph, uint32_t state) {
    const State *own = &graph->states[state];
    return (Caller){own->key.seed, spot_of(&graph->frames[own->frame], own->key.level)};
}

static inline const Rule *state_rule(const StateGraph *graph, uint32_t state) {
    return &graph->keys.grammar->rules[graph->states[state].key.rule];
}

#define FOR_EACH_ALTERNATIVE(name, graph, state)                                                   \
    FOR_EACH_OF (const Alternative, name, (graph)->alternatives,                                   \
                 (graph)->states[state].first_alternative,                                         \
                 (graph)->states[state].alternative_count)
#define FOR_EACH_EDGE(name, graph, alternative)                                                    \
    FOR_EACH_OF (const Edge, name, (graph)->edges, (alternative)->first_edge,                      \
                 (alternative)->edge_count)
