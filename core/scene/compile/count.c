#include "core/scene/compile/count.h"

#include <assert.h>

#include "core/base/containers.h"

enum { WORK_A_STATE = 256 };

static const Subtree EMPTY = {0, -INFINITY, true, false};

static void count_calls(const StateGraph *graph, uint32_t state, double calls,
                        Derivation *derivation) {
    derivation_count(derivation, graph->keys.grammar, state_rule(graph, state),
                     graph->states[state].key.has_previous, calls);
}

void generation_add(Generation *generation, uint32_t state, double calls) {
    generation->total += calls; // a call that a size limit will drop waits like any other
    if (state == NO_STATE || calls == 0)
        return;
    while (arrcount(generation->calls) <= state)
        arrput(generation->calls, 0);
    if (generation->calls[state] == 0)
        arrput(generation->states, state);
    generation->calls[state] += calls;
}

void generation_clear(Generation *generation) {
    for (size_t i = 0; i < arrlenu(generation->states); i++)
        generation->calls[generation->states[i]] = 0;
    arrsetlen(generation->states, 0);
    generation->total = 0;
}

void generation_finish(Generation *generation) {
    arrfree(generation->states);
    arrfree(generation->calls);
}

void count_log_finish(CountLog *log) {
    arrfree(log->steps);
    arrfree(log->states);
}

static void log_step(CountLog *log, const Generation *waiting, const Derivation *derivation) {
    arrput(log->steps, ((CountStep){derivation->counted, waiting->total, arrlenu(log->states)}));
    for (size_t i = 0; i < arrlenu(waiting->states); i++)
        arrput(log->states, waiting->states[i]);
}

// Returns the work that it took.
static uint64_t run_state(const StateGraph *graph, uint32_t state, double calls, Generation *next,
                          Derivation *derivation) {
    uint64_t work = 0;
    count_calls(graph, state, calls, derivation);
    FOR_EACH_ALTERNATIVE (alternative, graph, state) {
        work += 1 + alternative->edge_count;
        FOR_EACH_EDGE (edge, graph, alternative) {
            if (edge->statement == GRAMMAR_NONE)
                count_calls(graph, edge->target, calls * alternative->chance, derivation);
            else
                generation_add(next, edge->target,
                               calls * alternative->chance * (double)edge->count);
        }
    }
    return work;
}

bool count_onward(StateGraph *graph, Limits limits, const Generation *waiting,
                  Derivation *derivation, CountLog *log, Error *err) {
    Generation both[2] = {0};
    uint64_t work = 0;
    bool ok = true;
    for (const Generation *now = waiting; ok && !graph->overflowed;) {
        if (log)
            log_step(log, now, derivation);
        if (derivation_ends(derivation, limits, now->total))
            break;
        Generation *next = &both[++derivation->generations % 2];
        generation_clear(next);
        for (size_t i = 0; ok && i < arrlenu(now->states) && !graph->overflowed; i++) {
            uint32_t state = now->states[i];
            ok = state_graph_expand(graph, state, err);
            work += run_state(graph, state, now->calls[state], next, derivation);
        }
        now = next;
        graph->overflowed |= work / WORK_A_STATE > graph->keys.options.most_states;
    }
    generation_finish(&both[0]);
    generation_finish(&both[1]);
    return ok;
}

bool count_generations(StateGraph *graph, Limits limits, Derivation *derivation, Error *err) {
    Generation top = {0};
    generation_add(&top, graph->start, 1);
    *derivation = (Derivation){0};
    bool ok = count_onward(graph, limits, &top, derivation, NULL, err);
    generation_finish(&top);
    return ok;
}

static double log_sum(double a, double b) {
    double larger = fmax(a, b);
    return isinf(larger) ? larger : larger + log1p(exp(fmin(a, b) - larger));
}

static Subtree sum_alternative(const StateGraph *graph, const Subtree *subtrees,
                               const Alternative *alternative, bool endless) {
    Subtree sum = EMPTY;
    FOR_EACH_EDGE (edge, graph, alternative) {
        if (edge->target == NO_STATE)
            continue;
        const Subtree *below = &subtrees[edge->target];
        sum.objects += (double)edge->count * below->objects;
        sum.log_objects = log_sum(sum.log_objects, log((double)edge->count) + below->log_objects);
        sum.certain &= below->certain;
        sum.visible |= below->visible;
    }
    if (endless && alternative->successor != NO_STATE) {
        sum.objects += subtrees[alternative->successor].objects;
        sum.visible |= subtrees[alternative->successor].visible;
    }
    return sum;
}

static Subtree sum_state(const StateGraph *graph, const Subtree *subtrees, uint32_t state,
                         bool endless) {
    const StateKey *key = &graph->states[state].key;
    Derivation own = {0};
    count_calls(graph, state, 1, &own);
    bool drawn = primitive_is_drawn(state_rule(graph, state)->primitive, key->has_previous);
    Subtree total = {own.objects, log(own.objects), true, drawn && !key->invisible};
    if (state_rule(graph, state)->primitive == PRIMITIVE_PIECE) {
        const Import *import = &graph->keys.grammar->imports[state_rule(graph, state)->import];
        total = (Subtree){import->objects, import->log_objects, import->certain,
                          import->visible && !key->invisible};
    }
    double first = NAN;
    FOR_EACH_ALTERNATIVE (alternative, graph, state) {
        Subtree sum = sum_alternative(graph, subtrees, alternative, endless);
        first = isnan(first) ? sum.objects : first;
        total.certain &= sum.certain && sum.objects == first;
        total.objects = total.certain ? first : total.objects + alternative->chance * sum.objects;
        total.log_objects = log_sum(total.log_objects, log(alternative->chance) + sum.log_objects);
        total.visible |= sum.visible;
    }
    if (!total.certain && !endless)
        total.objects = exp(total.log_objects);
    return total;
}

// The states of a cycle reach each other, so they draw without end if any of them draws at all.
static Subtree sum_cycle(const StateGraph *graph, const Subtree *subtrees, const uint32_t *states,
                         uint32_t count) {
    Subtree cycle = EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        Subtree one = sum_state(graph, subtrees, states[i], true);
        if (one.objects > 0)
            cycle = (Subtree){INFINITY, INFINITY, false, cycle.visible};
        cycle.visible |= one.visible;
    }
    return cycle;
}

Subtree *count_subtrees(const StateGraph *graph) {
    Subtree *subtrees = NULL;
    g_auto(Components) components = state_graph_components(graph);
    for (size_t i = 0; i < arrlenu(graph->states); i++)
        arrput(subtrees, EMPTY);
    assert(subtrees); // there is a start state
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        const uint32_t *states = &components.order[component->first];
        Subtree sum = component->cyclic ? sum_cycle(graph, subtrees, states, component->count)
                                        : sum_state(graph, subtrees, states[0], false);
        for (uint32_t i = 0; i < component->count; i++)
            subtrees[states[i]] = sum;
    }
    return subtrees;
}
