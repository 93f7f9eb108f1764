#include "core/scene/compile/census/breadth_first.h"

#include "core/scene/compile/cut.h"

enum { MOST_BYTES = 128 << 20 }; // of the calls of one generation

// The calls that wait. The arrays are stb_ds arrays.
typedef struct {
    Generation tally;
    RealCall *calls;  // none is kept once there are too many
    Affine *matrices; // beside them, if the taker is `sized`
} Waiting;

static bool is_kept(const Taker *taker, const Waiting *waiting) {
    size_t each = sizeof(RealCall) + (taker->sized ? sizeof(Affine) : 0);
    return waiting->tally.total * (double)each <= MOST_BYTES;
}

static bool add_callees(Taker *taker, const Waiting *now, size_t index, const Edge *edge,
                        Waiting *next) {
    const StateGraph *graph = taker->graph;
    if (edge->statement == GRAMMAR_NONE) { // a retirement takes no generation
        derivation_count(&taker->derivation, graph->keys.grammar, state_rule(graph, edge->target),
                         graph->states[edge->target].key.has_previous, 1);
        return true;
    }
    generation_add(&next->tally, edge->target, (double)edge->count);
    for (uint64_t n = edge->first; n < edge->first + edge->count && is_kept(taker, next); n++) {
        arrput(next->calls, real_callee(graph, now->calls[index], edge, n));
        if (!taker->sized)
            continue;
        arrput(next->matrices, now->matrices[index]);
        if (!real_place(graph, now->calls[index], edge, n, &arrlast(next->matrices), taker->err))
            return false;
    }
    return true;
}

static Obstacle run_generation(Taker *taker, Waiting *now, Waiting *next) {
    for (size_t i = 0; i < arrlenu(now->calls) && !taker->graph->overflowed; i++) {
        const Alternative *body = NULL;
        Obstacle obstacle =
            taker_run(taker, now->calls[i], taker->sized ? &now->matrices[i] : NULL, &body);
        if (obstacle.kind != OBSTACLE_NONE)
            return obstacle;
        for (uint32_t e = 0; body && e < body->edge_count; e++)
            if (!add_callees(taker, now, i, &taker->graph->edges[body->first_edge + e], next))
                return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    }
    taker->derivation.generations++;
    generation_clear(&now->tally);
    arrsetlen(now->calls, 0);
    arrsetlen(now->matrices, 0);
    return (Obstacle){0};
}

static Obstacle find_end(Taker *taker, Waiting both[2]) {
    Derivation *derivation = &taker->derivation;
    Obstacle obstacle = {0};
    while (obstacle.kind == OBSTACLE_NONE && !taker->graph->overflowed) {
        Waiting *now = &both[derivation->generations % 2];
        taker->complete = derivation_ends(derivation, taker_limits(taker), now->tally.total);
        if (taker->complete)
            break;
        bool spent = !is_kept(taker, now) || taker->work > CENSUS_MOST_WORK;
        if (taker_should_look(taker) || spent) {
            Outlook outlook;
            obstacle = taker_look(taker, &now->tally, *derivation, &outlook);
            if (outlook.sure)
                *derivation = outlook.derivation;
            if (obstacle.kind != OBSTACLE_NONE || taker->graph->overflowed || outlook.sure)
                break;
            if (spent)
                return taker_give_up(taker, &outlook);
        }
        obstacle = run_generation(taker, now, &both[(derivation->generations + 1) % 2]);
    }
    return obstacle;
}

// The calls that were made have expanded only the states that they met. But a row stands for all
// that it could choose.
static bool expand_rest(Taker *taker, bool ends) {
    Limits limits = {taker->derivation.generations, UNLIMITED, INFINITY};
    return ends ? count_generations(taker->graph, limits, &(Derivation){0}, taker->err)
                : state_graph_expand_all(taker->graph, taker->err);
}

Obstacle census_breadth_first(Taker *taker) {
    StateGraph *graph = taker->graph;
    const Derivation *derivation = &taker->derivation;
    Waiting both[2] = {0};
    generation_add(&both[0].tally, graph->start, 1);
    arrput(both[0].calls, real_top(graph));
    arrput(both[0].matrices, AFFINE_IDENTITY);
    Obstacle obstacle = find_end(taker, both);
    for (int i = 0; i < 2; i++) {
        generation_finish(&both[i].tally);
        arrfree(both[i].calls);
        arrfree(both[i].matrices);
    }
    if (obstacle.kind != OBSTACLE_NONE || graph->overflowed)
        return obstacle;
    Limits limits = taker_limits(taker);
    bool made = taker->work > 0;
    bool ends = taker->complete || limits.generations != UNLIMITED || limits.objects != UNLIMITED;
    if (made && !expand_rest(taker, ends))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    bool stopped = derivation->end != END_FINISHED;
    if (!graph->overflowed && (stopped || (made && ends)))
        cut_generations(graph, stopped && derivation->objects == 0 ? 0 : derivation->generations);
    return (Obstacle){0};
}
