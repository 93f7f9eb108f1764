// A scene of the table route is walked depth first through its state graph, with the table's random
// choices. The table itself no longer knows a mesh from its triangles, or a joint from a sphere.
#include "core/scene/export/objects.h"

#include <glib.h>
#include <inttypes.h>

#include "core/base/containers.h"
#include "core/grammar/plant/grow.h"
#include "core/scene/call/beat.h"
#include "core/scene/compile/compile.h"
#include "core/scene/expand/random.h"

enum { CALLS_AN_OBJECT = 64 };

typedef struct {
    CallState state;
    const Alternative *alternative;
    uint32_t edge; // of the alternative; its call `made` is the next
    uint64_t made;
    uint32_t beat;
} Visit;

typedef struct {
    const StateGraph *graph;
    const ObjectsDesc *desc;
    CallContext context;
    Color pool[LINEAGE_POOL_SIZE];
    Subtree *subtrees;
    Visit *stack;
    uint64_t objects, calls;
} Walk;

static bool has_objects(const Walk *walk, uint32_t state) {
    return state != NO_STATE && walk->subtrees[state].log_objects > -INFINITY;
}

static bool enter(Walk *walk, uint32_t target, const CallState *state, Error *err) {
    const Rule *rule = state_rule(walk->graph, target);
    if (rule->primitive == PRIMITIVE_NONE) {
        arrput(walk->stack, ((Visit){*state, state_choose(walk->graph, target, state->seed),
                                     .beat = walk->graph->states[target].key.beat}));
        return true;
    }
    walk->objects++;
    SceneObject object = {rule, state->here, state->previous};
    return walk->desc->visit(walk->desc->context, &object, err);
}

static bool make_call(Walk *walk, const Visit *caller, const Edge *edge, uint64_t n, Error *err) {
    CallState state = caller->state;
    if (edge->statement == GRAMMAR_NONE)
        return enter(walk, edge->target, &state, err);
    const Grammar *grammar = walk->context.grammar;
    CallSite site = site_in_body(grammar, edge->statement, n, state.seed);
    uint32_t drawn =
        statement_draws_color(grammar, site.statement)
            ? beat_pool_index(grammar, caller->beat, caller->alternative->definition, site)
            : 0;
    CallFate fate = call_apply(&walk->context, site, walk->pool[drawn], &state, err);
    // Only a coarse graph leaves size limits to be applied call by call.
    bool dropped = fate != CALL_RUNS && walk->graph->keys.options.coarse;
    return fate != CALL_FAILS && (dropped || enter(walk, edge->target, &state, err));
}

static bool step(Walk *walk, Error *err) {
    Visit *visit = &arrlast(walk->stack);
    if (visit->edge == visit->alternative->edge_count) {
        (void)arrpop(walk->stack);
        return true;
    }
    const Edge *edge = &walk->graph->edges[visit->alternative->first_edge + visit->edge];
    if (visit->made < edge->count && has_objects(walk, edge->target))
        return make_call(walk, visit, edge, edge->first + visit->made++, err);
    visit->edge++;
    visit->made = 0;
    return true;
}

static bool walk_graph(const StateGraph *graph, const ObjectsDesc *desc, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    Walk walk = {
        graph, desc, .subtrees = count_subtrees(graph),
        .context = {grammar, &grammar->settings, desc->time, .cache = loop_cache_create(grammar)}};
    random_fill_pool(grammar, walk.pool);
    CallState start = call_start(grammar);
    bool ok = !has_objects(&walk, graph->start) || enter(&walk, graph->start, &start, err);
    while (ok && arrlen(walk.stack) > 0) {
        ok = step(&walk, err);
        if (walk.objects > desc->most_objects ||
            ++walk.calls / CALLS_AN_OBJECT > desc->most_objects)
            ok = error_input(err,
                             "the scene passes the limit of %" PRIu64 " objects, or of %d times "
                             "as many calls",
                             desc->most_objects, CALLS_AN_OBJECT);
    }
    g_free(walk.context.cache);
    arrfree(walk.subtrees);
    arrfree(walk.stack);
    return ok;
}

static bool visit_part(void *context, const Grammar *part, Error *err) {
    return expand(part, context, &(Expansion){0}, err);
}

bool scene_each_object(const Scene *scene, const ObjectsDesc *desc, Error *err) {
    const Compiled *compiled = scene->compiled;
    if (scene->grammar->overflow.objects > 0)
        return plant_each_part(scene->grammar, visit_part,
                               &(ExpandDesc){desc->most_objects, false, desc->context, desc->visit},
                               err);
    if (!compiled->plan.exact)
        return walk_graph(&compiled->graph, desc, err);
    ExpandDesc again = compiled->plan.expansion;
    again.context = desc->context;
    again.visit = desc->visit;
    return expand(compiled->grammar, &again, &(Expansion){0}, err);
}
