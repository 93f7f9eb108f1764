#include "core/scene/compile/census/depth_first.h"

#include "core/scene/compile/cut.h"

enum { MOST_LEVELS = 1 << 20 };

// What each call of a state adds, once it is known to be always the same.
typedef struct {
    double objects, counted;
    bool known;
} Sum;

// A call that is running.
typedef struct {
    RealCall call;
    Affine matrix;
    Sum before; // `known` while nothing below has depended on the call
} Level;

// The arrays are stb_ds arrays.
typedef struct {
    Taker *taker;
    Level *levels;
    PathStep *path; // beside `levels`
    Sum *sums;      // for each state
} Descent;

static Obstacle enter(Descent *descent, RealCall call, const Affine *matrix) {
    Taker *taker = descent->taker;
    Derivation *derivation = &taker->derivation;
    Sum before = {derivation->objects, derivation->counted, !taker->sized};
    const Alternative *body = NULL;
    Obstacle obstacle = taker_run(taker, call, matrix, &body);
    if (!body) {
        if (call.state != NO_STATE)
            descent->sums[call.state] = (Sum){derivation->objects - before.objects,
                                              derivation->counted - before.counted, before.known};
        return obstacle;
    }
    const Definition *definitions = taker->sets.grammar->definitions;
    before.known &= taker->graph->states[call.state].alternative_count == 1 &&
                    !(taker->sets.any && body->definition != GRAMMAR_NONE &&
                      definitions[body->definition].set_count > 0);
    arrput(descent->levels, ((Level){call, *matrix, before}));
    arrput(descent->path,
           ((PathStep){call.state, (uint32_t)(body - taker->graph->alternatives), 0, 0}));
    derivation->generations = MAX(derivation->generations, arrlenu(descent->levels) + 1);
    return obstacle;
}

static void leave(Descent *descent) {
    const Derivation *derivation = &descent->taker->derivation;
    Level level = arrpop(descent->levels);
    (void)arrpop(descent->path);
    descent->sums[level.call.state] =
        (Sum){derivation->objects - level.before.objects,
              derivation->counted - level.before.counted, level.before.known};
    if (arrlen(descent->levels))
        arrlast(descent->levels).before.known &= level.before.known;
}

// Counts as many of an edge's next calls at once as are known to stay below the limit.
static uint64_t skip(Descent *descent, const Edge *edge, uint64_t left) {
    Taker *taker = descent->taker;
    Sum sum =
        edge->target == NO_STATE ? (Sum){.known = !taker->sized} : descent->sums[edge->target];
    uint64_t limit = taker_limits(taker).objects;
    if (!sum.known)
        return 0;
    if (limit != UNLIMITED && sum.counted > 0) {
        double fit = ceil(((double)limit - taker->derivation.counted) / sum.counted) - 1;
        left = fit < (double)left ? (uint64_t)fit : left;
    }
    taker->derivation.objects += (double)left * sum.objects;
    taker->derivation.counted += (double)left * sum.counted;
    return left;
}

static Obstacle step(Descent *descent) {
    Taker *taker = descent->taker;
    const StateGraph *graph = taker->graph;
    PathStep *at = &arrlast(descent->path);
    const Alternative *body = &graph->alternatives[at->alternative];
    if (at->edge == body->edge_count) {
        leave(descent);
        return (Obstacle){0};
    }
    const Edge *edge = &graph->edges[body->first_edge + at->edge];
    if (at->made == edge->count) {
        *at = (PathStep){at->state, at->alternative, at->edge + 1, 0};
        return (Obstacle){0};
    }
    if (limit_is_reached(taker->derivation.counted, taker_limits(taker).objects)) {
        taker->derivation.end = END_MAX_OBJECTS;
        return (Obstacle){0};
    }
    uint64_t skipped = skip(descent, edge, edge->count - at->made);
    at->made += skipped;
    taker->work += skipped > 0;
    if (skipped > 0)
        return (Obstacle){0};
    Level caller = arrlast(descent->levels);
    uint64_t n = edge->first + at->made++;
    if (taker->sized && !real_place(graph, caller.call, edge, n, &caller.matrix, taker->err))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    return enter(descent, real_callee(graph, caller.call, edge, n), &caller.matrix);
}

// It is `sure` only of a derivation that runs to its end, which is the same in either order.
static Obstacle look(Taker *taker, Outlook *outlook) {
    const StateGraph *graph = taker->graph;
    *outlook = (Outlook){.set_ahead = inner_sets_ahead(&taker->sets, graph, &graph->start, 1)};
    bool quick = !graph->random && !taker->sized; // the sums soon give the whole count
    if (outlook->set_ahead || (quick && taker_limits(taker).objects != UNLIMITED))
        return (Obstacle){0};
    Generation top = {0};
    generation_add(&top, graph->start, 1);
    Obstacle obstacle = taker_look(taker, &top, (Derivation){0}, outlook);
    generation_finish(&top);
    outlook->sure &= outlook->derivation.end == END_FINISHED;
    return obstacle;
}

static Obstacle find_end(Descent *descent) {
    Taker *taker = descent->taker;
    Obstacle obstacle = enter(descent, real_top(taker->graph), &AFFINE_IDENTITY);
    while (obstacle.kind == OBSTACLE_NONE && arrlen(descent->levels) &&
           taker->derivation.end == END_FINISHED) {
        bool spent = taker->work > CENSUS_MOST_WORK || arrlen(descent->levels) > MOST_LEVELS;
        if (taker_should_look(taker) || spent) {
            Outlook outlook;
            obstacle = look(taker, &outlook);
            if (outlook.sure)
                taker->derivation = outlook.derivation;
            if (obstacle.kind != OBSTACLE_NONE || taker->graph->overflowed || outlook.sure)
                return obstacle;
            if (spent)
                return taker_give_up(taker, &outlook);
        }
        obstacle = step(descent);
    }
    taker->complete = true;
    return obstacle;
}

Obstacle census_depth_first(Taker *taker) {
    StateGraph *graph = taker->graph;
    if (!state_graph_expand_all(graph, taker->err))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    if (graph->overflowed)
        return (Obstacle){0};
    Descent descent = {taker, .sums = g_new0(Sum, arrcount(graph->states) + 1)};
    Obstacle obstacle = find_end(&descent);
    if (obstacle.kind == OBSTACLE_NONE && taker->derivation.end == END_MAX_OBJECTS)
        cut_after_path(graph, descent.path, arrlenu(descent.path));
    arrfree(descent.levels);
    arrfree(descent.path);
    g_free(descent.sums);
    return obstacle;
}
