#include "core/scene/compile/census/taker.h"

#include <inttypes.h>

#include "core/scene/compile/census/doubt.h"

Limits taker_limits(const Taker *taker) {
    const Settings *settings = &taker->sets.settings;
    return (Limits){settings->max_generations.value, settings->max_objects.value, INFINITY};
}

bool taker_should_look(Taker *taker) {
    if (taker->work < taker->next_look)
        return false;
    taker->next_look = 4 * taker->work + CENSUS_FIRST_WORK;
    return true;
}

Obstacle taker_look(Taker *taker, const Generation *waiting, Derivation from, Outlook *outlook) {
    StateGraph *graph = taker->graph;
    Limits limits = taker_limits(taker);
    bool bounded = limits.objects != UNLIMITED;
    *outlook = (Outlook){.derivation = from};
    outlook->derivation.end = END_FINISHED;
    g_auto(CountLog) log = {0};
    if (bounded || limits.generations != UNLIMITED
            ? !count_onward(graph, limits, waiting, &outlook->derivation, bounded ? &log : NULL,
                            taker->err)
            : !state_graph_expand_all(graph, taker->err))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    if (graph->overflowed)
        return (Obstacle){0};
    bool reached = outlook->derivation.end == END_MAX_OBJECTS;
    outlook->set_ahead =
        inner_sets_ahead(&taker->sets, graph, waiting->states, arrlenu(waiting->states));
    // A rough count is too high, so it can only show that the limit is not reached.
    outlook->sure = !outlook->set_ahead && !(taker->rough && reached) &&
                    !(bounded && ending_is_in_doubt(graph, waiting, &log, limits.objects, reached));
    return (Obstacle){0};
}

Obstacle taker_run(Taker *taker, RealCall call, const Affine *matrix, const Alternative **body) {
    StateGraph *graph = taker->graph;
    taker->work += taker->sized ? CENSUS_MATRIX_WORK : 1;
    *body = NULL;
    if ((taker->sized && !inner_sets_admit(&taker->sets, matrix)) || call.state == NO_STATE)
        return (Obstacle){0};
    Primitive primitive = state_rule(graph, call.state)->primitive;
    if (primitive != PRIMITIVE_NONE) {
        derivation_count(&taker->derivation, graph->keys.grammar, state_rule(graph, call.state),
                         graph->states[call.state].key.has_previous, 1);
        return (Obstacle){0};
    }
    if (!state_graph_expand(graph, call.state, taker->err))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    *body = state_choose(graph, call.state, call.seed);
    return *body ? inner_sets_run(&taker->sets, graph, call.state, *body, taker->err)
                 : (Obstacle){0};
}

// Of the last `set maxobjects`, or else of the first call.
static uint32_t place_of_limit(const Grammar *grammar) {
    uint32_t first = grammar->definitions[GRAMMAR_START].first_statement;
    uint32_t place = grammar->statements[first].place;
    FOR_EACH_OF (const SetStatement, set, grammar->sets, 0, arrlenu(grammar->sets))
        if (set->kind == SET_VALUE && set->offset == offsetof(Settings, max_objects))
            place = set->place;
    return place;
}

Obstacle taker_give_up(const Taker *taker, const Outlook *outlook) {
    const Grammar *grammar = taker->sets.grammar;
    if (outlook->set_ahead)
        inner_set_refuse(grammar, outlook->set_ahead, taker->err);
    else if (grammar->settings.depth_first.value)
        grammar_error(grammar, place_of_limit(grammar), taker->err,
                      "with 'set recursion depth', the scene has too many calls to find the object "
                      "at which 'maxobjects' ends it; write 'set maxobjects unlimited', and end "
                      "the rules with 'md'");
    else
        grammar_error(grammar, place_of_limit(grammar), taker->err,
                      "the scene has too many calls to find the generation at which 'maxobjects' "
                      "ends it; write 'set maxobjects unlimited' and 'set maxdepth %" PRIu64 "'",
                      outlook->derivation.generations);
    return (Obstacle){.kind = OBSTACLE_FINAL};
}
