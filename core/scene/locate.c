#include "core/scene/locate.h"

#include "core/scene/compile/compile.h"

static uint32_t target_of(const StateGraph *graph, const Alternative *alternative, CallSite site) {
    const Edge *edge = &graph->edges[alternative->first_edge];
    while (edge->statement != site.statement || site.n - edge->first >= edge->count)
        edge++;
    return edge->target;
}

bool scene_locate(const Scene *scene, const uint32_t *indices, uint32_t length, CallSite *sites,
                  NodeRef *end, Error *err) {
    const Compiled *compiled = scene->compiled;
    const Grammar *grammar = compiled->grammar;
    const StateGraph *graph = &compiled->graph;
    *end = (NodeRef){length ? NO_ROW : compiled->built.table.top_row, grammar->lineage_seed};
    if (compiled->plan.exact)
        return expand_to_address(grammar, &compiled->plan.expansion, indices, length, sites, err);
    uint32_t state = graph->start;
    for (uint32_t i = 0; i < length; i++) {
        const Alternative *body = state == NO_STATE ? NULL : state_choose(graph, state, end->seed);
        const Definition *caller = body && body->definition != GRAMMAR_NONE
                                       ? &grammar->definitions[body->definition]
                                       : NULL;
        if (!caller || indices[i] >= caller->product)
            return refuse_address_index(grammar, caller, i, indices[i], err);
        sites[i] = site_of_ordinal(grammar, body->definition, indices[i], end->seed);
        state = target_of(graph, body, sites[i]);
        end->seed = sites[i].seed;
    }
    end->row = state == NO_STATE ? NO_ROW : compiled->rows.of_state[state];
    return true;
}

bool scene_site(const Scene *scene, uint32_t body, uint32_t call, uint32_t caller_seed,
                CallSite *site) {
    const Table *table = scene->table;
    BodySource source = scene->compiled->built.sources[body];
    if (source.definition == GRAMMAR_NONE || table->rows[table->calls[call].row].kind != ROW_RULE)
        return false;
    *site =
        site_of_ordinal(scene->grammar, source.definition, table->calls[call].ordinal, caller_seed);
    return true;
}
