#include "core/scene/compile/census/reach.h"

#include <assert.h>

#include "core/scene/compile/census/real_call.h"

// Once this many calls are queued, each state takes only a few more, so that all get their turn.
enum { MOST_CALLS = 1 << 19, LATE_CALLS = 4 };

static const double NEGLIGIBLE = 1e-9;

static bool is_wanted(const StateGraph *graph, Wanted wanted, uint32_t state,
                      const Alternative *alternative) {
    return alternative->definition != GRAMMAR_NONE &&
           wanted.test(wanted.context, &graph->states[state].key, alternative->definition);
}

static double chance_of(const StateGraph *graph, Wanted wanted, const double *chances,
                        uint32_t state) {
    double chance = 0;
    FOR_EACH_ALTERNATIVE (alternative, graph, state) {
        double below = is_wanted(graph, wanted, state, alternative);
        FOR_EACH_EDGE (edge, graph, alternative)
            if (edge->target != NO_STATE)
                below += (double)edge->count * chances[edge->target];
        chance += alternative->chance * fmin(below, 1);
    }
    return chance;
}

double *reach_chances(const StateGraph *graph, Wanted wanted) {
    double *chances = NULL;
    for (size_t i = 0; i < arrlenu(graph->states); i++)
        arrput(chances, 0);
    assert(chances); // there is a start state
    g_auto(Components) components = state_graph_components(graph);
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        const uint32_t *states = &components.order[component->first];
        double most = 0;
        for (uint32_t i = 0; i < component->count; i++)
            most = fmax(most, chance_of(graph, wanted, chances, states[i]));
        for (uint32_t i = 0; i < component->count; i++)
            chances[states[i]] = most;
    }
    return chances;
}

// The arrays are stb_ds arrays.
typedef struct {
    const StateGraph *graph;
    double *chances;
    RealCall *queue;
    Affine *matrices;    // beside the queue; NULL if size does not count
    uint8_t *late_calls; // for each state
    bool gave_up;
} Search;

static void queue_callees(Search *search, size_t index, const Edge *edge) {
    if (edge->target == NO_STATE || search->chances[edge->target] == 0)
        return;
    RealCall caller = search->queue[index];
    for (uint64_t n = edge->first; n < edge->first + edge->count; n++) {
        bool late = arrlen(search->queue) >= MOST_CALLS;
        Affine matrix = search->matrices ? search->matrices[index] : AFFINE_IDENTITY;
        if ((late && search->late_calls[edge->target] == LATE_CALLS) ||
            (search->matrices &&
             !real_place(search->graph, caller, edge, n, &matrix, &(Error){0}))) {
            search->gave_up = true;
            return;
        }
        search->late_calls[edge->target] += late;
        arrput(search->queue, real_callee(search->graph, caller, edge, n));
        if (search->matrices)
            arrput(search->matrices, matrix);
    }
}

Reach reach_find(const StateGraph *graph, Wanted wanted, double least_scale) {
    AUTO_ARRAY double *chances = reach_chances(graph, wanted);
    if (chances[graph->start] < NEGLIGIBLE)
        return REACH_NEVER;
    Search search = {graph, chances, .late_calls = g_new0(uint8_t, arrcount(graph->states) + 1)};
    arrput(search.queue, real_top(graph));
    if (least_scale > 0)
        arrput(search.matrices, AFFINE_IDENTITY);
    bool found = false;
    for (size_t i = 0; !found && i < arrlenu(search.queue); i++) {
        RealCall call = search.queue[i];
        const Alternative *body = state_choose(graph, call.state, call.seed);
        found = is_wanted(graph, wanted, call.state, body) &&
                !(search.matrices && shape_stretch(&search.matrices[i]) < least_scale);
        FOR_EACH_EDGE (edge, graph, body)
            queue_callees(&search, i, edge);
    }
    arrfree(search.queue);
    arrfree(search.matrices);
    g_free(search.late_calls);
    return found ? REACH_SURELY : search.gave_up ? REACH_PERHAPS : REACH_NEVER;
}
