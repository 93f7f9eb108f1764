#include "core/scene/locate.h"

#include <glib.h>

#include "core/scene/call/index.h"
#include "core/scene/compile/compile.h"

void trail_follow(Trail *trail, SceneSite *site, double time) {
    const Grammar *grammar = site->grammar;
    if (site->definition == GRAMMAR_START)
        *trail = TRAIL_START;
    trail->grammar = grammar;
    site->site.spot = spot_of(&trail->frame, trail->level++);
    Affine local;
    // An expression that fails is reported when the scene is set to its time.
    if (grammar->uses & USES_POSITION &&
        site_matrix(grammar, site->site, ALL_LOOPS, time, &local, &(Error){0})) {
        (void)shape_thicken(&local);
        trail->frame = affine_compose(&trail->frame, &local);
    }
}

static uint32_t target_of(const StateGraph *graph, const Alternative *alternative, CallSite site) {
    const Edge *edge = &graph->edges[alternative->first_edge];
    while (edge->statement != site.statement || site.n - edge->first >= edge->count)
        edge++;
    return edge->target;
}

// An address, as far as it has been followed.
typedef struct {
    const uint32_t *indices;
    uint32_t length, level;
    SceneSite *sites;
    NodeRef *end;
} Search;

static bool locate_exactly(const Compiled *compiled, Search search, Error *err) {
    const Grammar *grammar = compiled->grammar;
    uint32_t length = search.length - search.level;
    AUTO_ARRAY CallSite *sites = NULL;
    AUTO_ARRAY uint32_t *definitions = NULL;
    AddressDesc address = {search.indices + search.level, length, search.level,
                           arraddnptr(sites, length), arraddnptr(definitions, length)};
    if (!expand_to_address(grammar, &compiled->plan.expansion, &address, err))
        return false;
    for (uint32_t i = 0; i < length; i++)
        search.sites[search.level + i] = (SceneSite){grammar, sites[i], definitions[i]};
    search.end->row = NO_ROW;
    return true;
}

// A state's row in the scene's table, where the top row of its own is `top`. Both may be NO_ROW.
static uint32_t row_of_state(const Compiled *compiled, uint32_t top, uint32_t state) {
    uint32_t row = state == NO_STATE ? NO_ROW : compiled->rows.of_state[state];
    return row == NO_ROW || top == NO_ROW ? NO_ROW : top - compiled->built.table.top_row + row;
}

static bool locate_in(const Compiled *compiled, uint32_t top, Search search, Error *err) {
    const Grammar *grammar = compiled->grammar;
    const StateGraph *graph = &compiled->graph;
    NodeRef *end = search.end;
    end->seed = grammar->lineage_seed;
    end->row = top;
    if (search.level == search.length)
        return true;
    if (compiled->plan.exact)
        return locate_exactly(compiled, search, err);
    uint32_t state = graph->start;
    while (search.level < search.length) {
        const Alternative *body = state == NO_STATE ? NULL : state_choose(graph, state, end->seed);
        uint32_t definition = body ? body->definition : GRAMMAR_NONE;
        uint64_t ordinal = 0;
        if (!index_find_call(grammar,
                             definition == GRAMMAR_NONE ? NULL : &grammar->definitions[definition],
                             search.level, search.indices[search.level], &ordinal, err))
            return false;
        g_assert(body); // since it has made a call
        CallSite site = site_of_ordinal(grammar, definition, ordinal, (Caller){.seed = end->seed});
        search.sites[search.level++] = (SceneSite){grammar, site, definition};
        state = target_of(graph, body, site);
        end->seed = site.seed;
        end->row = row_of_state(compiled, top, state);
        if (state != NO_STATE && state_rule(graph, state)->primitive == PRIMITIVE_PIECE)
            return locate_in(compiled->pieces[state_rule(graph, state)->import], end->row, search,
                             err);
    }
    return true;
}

bool scene_locate(const Scene *scene, const uint32_t *indices, uint32_t length, SceneSite *sites,
                  NodeRef *end, Error *err) {
    if (!locate_in(scene->compiled, scene->table->top_row, (Search){indices, length, 0, sites, end},
                   err))
        return false;
    end->trail = TRAIL_START;
    FOR_EACH_OF (SceneSite, site, sites, 0, length)
        trail_follow(&end->trail, site, 0);
    return true;
}

bool scene_site(const Scene *scene, uint32_t body, uint32_t call, uint32_t passed,
                uint32_t callee_seed, SceneSite *site) {
    const TableCall *made = &scene->table->calls[call];
    BodySource source = scene->compiled->built.sources[body];
    if (!source.grammar || made->seeding.passes || scene->table->rows[made->row].kind != ROW_RULE)
        return false;
    *site = (SceneSite){
        source.grammar,
        site_of_ordinal(source.grammar, source.definition, passed + made->ordinal, (Caller){0}),
        source.definition};
    site->site.seed = callee_seed;
    return true;
}
