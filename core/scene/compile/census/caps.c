#include "core/scene/compile/census/caps.h"

#include "core/scene/compile/census/reach.h"
#include "core/scene/compile/count.h"

static const double UNSEEN_SCALE = 1e-15;

typedef struct {
    const KeySpace *keys;
    DepthCap cap;
} Capped;

static bool is_last_run(const void *context, const StateKey *key, uint32_t definition) {
    const Capped *capped = context;
    definition = definition_as_written(capped->keys->grammar, definition);
    if (definition != capped->cap.definition)
        return false;
    uint32_t runs = 0;
    for (uint32_t head = key->counters; head;) {
        CounterLink link = capped->keys->counters[head - 1].key;
        runs = link.counter.definition == definition ? link.counter.runs : runs;
        head = link.next;
    }
    return runs + 1 >= capped->cap.depth;
}

static CapEffect effect_of_end(const StateGraph *graph, Wanted wanted) {
    return reach_find(graph, wanted) == REACH_NEVER      ? CAP_IDLE
           : reach_at_scale(graph, wanted, UNSEEN_SCALE) ? CAP_SHOWS
                                                         : CAP_UNSEEN;
}

CapEffect cap_effect(const StateGraph *graph, DepthCap cap) {
    return effect_of_end(graph, (Wanted){is_last_run, &(Capped){&graph->keys, cap}});
}

static bool is_at_horizon(const void *grammar, const StateKey *key, uint32_t definition) {
    (void)definition;
    return ((const Grammar *)grammar)->rules[key->rule].ancestors >= INSTANCE_HORIZON;
}

static bool draws_near_horizon(const StateGraph *graph) {
    AUTO_ARRAY Subtree *subtrees = count_subtrees(graph);
    for (uint32_t state = 0; state < arrcount(graph->states); state++)
        if (state_rule(graph, state)->ancestors > INSTANCE_HORIZON / 2 && subtrees[state].visible)
            return true;
    return false;
}

CapEffect horizon_effect(const StateGraph *graph) {
    CapEffect of_specks = graph->keys.has_specks ? CAP_UNSEEN : CAP_IDLE;
    if (graph->keys.has_specks && !draws_near_horizon(graph))
        return of_specks;
    CapEffect effect = effect_of_end(graph, (Wanted){is_at_horizon, graph->keys.grammar});
    return MAX(effect, of_specks);
}

uint32_t horizon_definition(const StateGraph *graph) {
    const Grammar *grammar = graph->keys.grammar;
    FOR_EACH_OF (const Rule, rule, grammar->rules, 0, arrlenu(grammar->rules))
        if (rule->ancestors == INSTANCE_HORIZON && rule->definition_count > 0 &&
            key_rules_recur(&graph->keys, rule->written, rule->written) &&
            !definition_depth_limit(&grammar->definitions[rule->first_definition]))
            return rule->first_definition;
    return GRAMMAR_NONE;
}
