#include "core/scene/compile/census/caps.h"

#include "core/scene/compile/census/reach.h"

static const double UNSEEN_SCALE = 1e-15;

typedef struct {
    const KeySpace *keys;
    DepthCap cap;
} Capped;

static bool is_last_run(const void *context, const StateKey *key, uint32_t definition) {
    const Capped *capped = context;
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

CapEffect cap_effect(const StateGraph *graph, DepthCap cap) {
    Wanted wanted = {is_last_run, &(Capped){&graph->keys, cap}};
    return reach_find(graph, wanted) == REACH_NEVER      ? CAP_IDLE
           : reach_at_scale(graph, wanted, UNSEEN_SCALE) ? CAP_SHOWS
                                                         : CAP_UNSEEN;
}
