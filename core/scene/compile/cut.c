#include "core/scene/compile/cut.h"

#include <assert.h>

#include "core/base/containers.h"

typedef struct {
    uint64_t state, left; // generations, the state's own included
} Copy;

typedef struct {
    StateGraph *graph;
    uint32_t originals; // how many states there were before any copy
    uint64_t *heights;  // the generations that each of them needs to finish
    struct {
        Copy key;
    } * copies;
} Cut;

static uint64_t height_of(const Cut *cut, uint32_t state) {
    const StateGraph *graph = cut->graph;
    if (!graph->states[state].alternative_count && state_rule(graph, state)->definition_count)
        return UNLIMITED; // it was never expanded
    uint64_t below = 0;
    FOR_EACH_ALTERNATIVE (alternative, graph, state)
        FOR_EACH_EDGE (edge, graph, alternative)
            if (edge->target != NO_STATE && edge->statement != GRAMMAR_NONE &&
                cut->heights[edge->target] > below)
                below = cut->heights[edge->target];
    return below == UNLIMITED ? UNLIMITED : below + 1;
}

static uint32_t state_within(Cut *cut, uint32_t state, uint64_t left) {
    StateGraph *graph = cut->graph;
    if (state == NO_STATE || left == 0)
        return NO_STATE;
    if (cut->heights[state] <= left)
        return state;
    uint32_t index = cut->originals + hmintern(cut->copies, ((Copy){state, left}));
    State copy = graph->states[state];
    if (index == arrcount(graph->states))
        arrput(graph->states, copy);
    return index;
}

static void copy_alternatives(Cut *cut, uint32_t state, uint64_t left) {
    StateGraph *graph = cut->graph;
    State original = graph->states[state];
    graph->states[state].first_alternative = arrcount(graph->alternatives);
    for (uint32_t a = 0; a < original.alternative_count; a++) {
        Alternative alternative = graph->alternatives[original.first_alternative + a];
        for (uint32_t e = 0; e < alternative.edge_count; e++) {
            Edge edge = graph->edges[alternative.first_edge + e];
            if (edge.statement != GRAMMAR_NONE)
                edge.target = state_within(cut, edge.target, left - 1);
            arrput(graph->edges, edge);
        }
        alternative.first_edge = arrcount(graph->edges) - alternative.edge_count;
        alternative.successor = NO_STATE;
        arrput(graph->alternatives, alternative);
    }
    state_graph_check_size(graph);
}

void cut_generations(StateGraph *graph, uint64_t generations) {
    Cut cut = {.graph = graph, .originals = arrcount(graph->states)};
    g_auto(Components) components = state_graph_components(graph);
    for (size_t i = 0; i < cut.originals; i++)
        arrput(cut.heights, UNLIMITED);
    assert(cut.heights); // there is a start state
    for (size_t i = 0; i < cut.originals; i++)
        cut.heights[components.order[i]] = height_of(&cut, components.order[i]);
    if (generations == 0)
        graph->states[graph->start].alternative_count = 0;
    else
        graph->start = state_within(&cut, graph->start, generations);
    for (uint32_t i = 0; i < hmlenu(cut.copies) && !graph->overflowed; i++)
        copy_alternatives(&cut, cut.originals + i, cut.copies[i].key.left);
    arrfree(cut.heights);
    hmfree(cut.copies);
}

static void add_edge(StateGraph *graph, Edge edge, uint64_t from, uint64_t to, uint32_t target) {
    edge.first += from;
    edge.count = to - from;
    edge.target = target;
    if (edge.count > 0)
        arrput(graph->edges, edge);
}

// `latest` is the copy for the call that is still running, or NO_STATE if there is none.
static uint32_t copy_begun(StateGraph *graph, PathStep step, uint32_t latest) {
    Alternative original = graph->alternatives[step.alternative];
    Alternative copy = original;
    copy.first_edge = arrcount(graph->edges);
    for (uint32_t e = 0; e < original.edge_count; e++) {
        Edge edge = graph->edges[original.first_edge + e];
        uint64_t begun = e < step.edge ? edge.count : e == step.edge ? step.made : 0;
        uint64_t ended = begun - (e == step.edge && latest != NO_STATE);
        add_edge(graph, edge, 0, ended, edge.target);
        add_edge(graph, edge, ended, begun, latest);
        add_edge(graph, edge, begun, edge.count, NO_STATE);
    }
    copy.edge_count = arrcount(graph->edges) - copy.first_edge;
    copy.threshold = UINT32_MAX;
    copy.chance = 1;
    copy.successor = NO_STATE;
    State state = graph->states[step.state];
    state.first_alternative = arrcount(graph->alternatives);
    state.alternative_count = 1;
    arrput(graph->alternatives, copy);
    arrput(graph->states, state);
    state_graph_check_size(graph);
    return arrcount(graph->states) - 1;
}

void cut_after_path(StateGraph *graph, const PathStep *path, size_t length) {
    uint32_t latest = NO_STATE;
    for (size_t i = length; i-- > 0 && !graph->overflowed;)
        latest = copy_begun(graph, path[i], latest);
    graph->start = latest;
}
