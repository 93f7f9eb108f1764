// One call of the derivation that a state graph stands for. Its seed settles all its choices.
#pragma once

#include "core/scene/compile/state_graph.h"
#include "core/scene/table/shape.h"

typedef struct {
    uint32_t state, seed; // NO_STATE for a call that the graph drops
} RealCall;

static inline RealCall real_top(const StateGraph *graph) {
    return (RealCall){graph->start, graph->keys.grammar->lineage_seed};
}

// Call `n` of the edge's statement.
static inline RealCall real_callee(const StateGraph *graph, RealCall caller, const Edge *edge,
                                   uint64_t n) {
    if (edge->statement == GRAMMAR_NONE)
        return (RealCall){edge->target, caller.seed};
    return (RealCall){
        edge->target,
        site_in_body(graph->keys.grammar, edge->statement, n, (Caller){.seed = caller.seed}).seed};
}

// Turns the caller's matrix into the callee's. Fails where an expression does.
static inline bool real_place(const StateGraph *graph, RealCall caller, const Edge *edge,
                              uint64_t n, Affine *matrix, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    Affine local = AFFINE_IDENTITY;
    Caller own = {caller.seed, spot_of(matrix, graph->states[caller.state].key.level)};
    if (edge->statement != GRAMMAR_NONE &&
        !site_matrix(grammar, site_in_body(grammar, edge->statement, n, own), ALL_LOOPS,
                     graph->keys.options.time, &local, err))
        return false;
    (void)shape_thicken(&local);
    *matrix = affine_compose(matrix, &local);
    return true;
}
