#include "core/scene/compile/census/reach.h"

#include <assert.h>

#include "core/scene/compile/census/real_call.h"

// Once this many calls are queued, each state takes only a few more, so that all get their turn.
enum { MOST_CALLS = 1 << 19, LATE_CALLS = 4 };

// The calls that are followed in each generation when size counts, and in all of them.
enum { BEAM_CALLS = 256, MOST_BEAM_CALLS = 1 << 22 };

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
    uint8_t *late_calls; // for each state
    bool gave_up;
} Search;

static void queue_callees(Search *search, RealCall caller, const Edge *edge) {
    if (edge->target == NO_STATE || search->chances[edge->target] == 0)
        return;
    for (uint64_t n = edge->first; n < edge->first + edge->count; n++) {
        bool late = arrlen(search->queue) >= MOST_CALLS;
        if (late && search->late_calls[edge->target] == LATE_CALLS) {
            search->gave_up = true;
            return;
        }
        search->late_calls[edge->target] += late;
        arrput(search->queue, real_callee(search->graph, caller, edge, n));
    }
}

Reach reach_find(const StateGraph *graph, Wanted wanted) {
    AUTO_ARRAY double *chances = reach_chances(graph, wanted);
    if (chances[graph->start] < NEGLIGIBLE)
        return REACH_NEVER;
    Search search = {graph, chances, .late_calls = g_new0(uint8_t, arrcount(graph->states) + 1)};
    arrput(search.queue, real_top(graph));
    bool found = false;
    for (size_t i = 0; !found && i < arrlenu(search.queue); i++) {
        RealCall call = search.queue[i];
        const Alternative *body = state_choose(graph, call.state, call.seed);
        found = is_wanted(graph, wanted, call.state, body);
        FOR_EACH_EDGE (edge, graph, body)
            queue_callees(&search, call, edge);
    }
    arrfree(search.queue);
    g_free(search.late_calls);
    return found ? REACH_SURELY : search.gave_up ? REACH_PERHAPS : REACH_NEVER;
}

typedef struct {
    RealCall call;
    Affine matrix;
    double scale;
} PlacedCall;

static int larger_first(const void *a, const void *b) {
    double first = ((const PlacedCall *)a)->scale, second = ((const PlacedCall *)b)->scale;
    return (first < second) - (first > second);
}

// Fails where an expression does.
static bool add_placed_callees(const StateGraph *graph, const PlacedCall *caller, const Edge *edge,
                               PlacedCall **callees) {
    uint64_t stride = edge->count / BEAM_CALLS + 1;
    for (uint64_t n = edge->first; n < edge->first + edge->count; n += stride) {
        PlacedCall callee = {real_callee(graph, caller->call, edge, n), caller->matrix, 0};
        if (!real_place(graph, caller->call, edge, n, &callee.matrix, &(Error){0}))
            return false;
        callee.scale = shape_stretch(&callee.matrix);
        arrput(*callees, callee);
    }
    return true;
}

bool reach_at_scale(const StateGraph *graph, Wanted wanted, double least_scale) {
    AUTO_ARRAY double *chances = reach_chances(graph, wanted);
    AUTO_ARRAY PlacedCall *beam = NULL;
    arrput(beam, ((PlacedCall){real_top(graph), AFFINE_IDENTITY, 1}));
    // A call so far below the scale is taken not to grow back to it.
    for (size_t made = 0; arrlen(beam) > 0 && beam[0].scale >= least_scale * least_scale;) {
        AUTO_ARRAY PlacedCall *callees = NULL;
        FOR_EACH_OF (const PlacedCall, caller, beam, 0, arrlenu(beam)) {
            const Alternative *body = state_choose(graph, caller->call.state, caller->call.seed);
            if (caller->scale >= least_scale && is_wanted(graph, wanted, caller->call.state, body))
                return true;
            FOR_EACH_EDGE (edge, graph, body)
                if (edge->target != NO_STATE && chances[edge->target] > 0 &&
                    !add_placed_callees(graph, caller, edge, &callees))
                    return true;
        }
        made += arrlenu(callees);
        if (made > MOST_BEAM_CALLS)
            return true;
        if (callees)
            qsort(callees, arrlenu(callees), sizeof *callees, larger_first);
        arrsetlen(beam, 0);
        FOR_EACH_OF (const PlacedCall, callee, callees, 0, MIN(arrlenu(callees), BEAM_CALLS))
            arrput(beam, *callee);
    }
    return false;
}
