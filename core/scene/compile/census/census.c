#include "core/scene/compile/census/census.h"

#include "core/scene/compile/census/breadth_first.h"
#include "core/scene/compile/census/depth_first.h"

// The calls that are made at one time then say nothing of where the derivation ends at another.
static bool sizes_follow_time(const Grammar *grammar) {
    FOR_EACH_OF (const Operator, op, grammar->operators, 0, arrlenu(grammar->operators))
        if ((op->kind == OP_SCALE || op->kind == OP_MATRIX) && op->uses & USES_TIME)
            return true;
    return false;
}

Obstacle census_take(StateGraph *graph, const Plan *plan, Census *census, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    Taker taker = {graph, inner_sets_start(grammar, plan), .err = err,
                   .rough = plan->states.coarse && settings_limit_size(&grammar->settings) &&
                            !sizes_follow_time(grammar)};
    taker.sized = taker.rough || taker.sets.sized;
    // A limit that a rule sets may be all that keeps the graph small.
    taker.next_look = taker.sets.any ? CENSUS_FIRST_WORK : 0;
    Obstacle obstacle = grammar->settings.depth_first.value ? census_depth_first(&taker)
                                                            : census_breadth_first(&taker);
    if (obstacle.kind == OBSTACLE_NONE && !graph->overflowed &&
        !inner_sets_run_rest(&taker.sets, graph, err))
        obstacle.kind = OBSTACLE_FINAL;
    *census = (Census){taker.derivation, taker.sets.settings, taker.complete};
    census->derivation.too_small = graph->keys.dropped.too_small || taker.sets.too_small;
    census->derivation.too_large = graph->keys.dropped.too_large || taker.sets.too_large;
    inner_sets_finish(&taker.sets);
    return obstacle;
}
