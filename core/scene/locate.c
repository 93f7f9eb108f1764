#include "core/scene/locate.h"

#include <stdlib.h>

#include "core/scene/parts.h"

static bool trace_exact(const Scene *scene, const uint32_t *indices, uint32_t length,
                        CallSite *sites, Error *err) {
    DeriveLink *links = calloc(length, sizeof *links);
    if (!links)
        return error_out_of_memory(err);
    bool traced = derive_find(scene->grammar, &scene->derivation, indices, length, links, err);
    for (uint32_t i = 0; traced && i < length; i++)
        sites[i] = (CallSite){links[i].call, links[i].seed, links[i].n};
    free(links);
    return traced;
}

// NULL where no rule runs.
static const Branch *branch_of(const Outline *outline, uint32_t state, uint32_t seed) {
    if (state == NO_STATE || !outline->states[state].branch_count)
        return NULL;
    const Branch *branch = &outline->branches[outline->states[state].first_branch];
    while (branch->threshold < lineage_draw(seed))
        branch++;
    return branch->definition == GRAMMAR_NONE ? NULL : branch;
}

static uint32_t target_of(const Outline *outline, const Branch *branch, CallSite site) {
    const Run *run = &outline->runs[branch->first_run];
    while (run->statement != site.statement || site.n - run->first >= run->count)
        run++;
    return run->target;
}

bool scene_locate(const Scene *scene, const uint32_t *indices, uint32_t length, CallSite *sites,
                  Located *end, Error *err) {
    const Table *table = scene_table(scene);
    *end = (Located){length ? NO_ROW : table->top_row, table->top_seed};
    if (length == 0)
        return true;
    if (scene->summary.route == ROUTE_EXACT)
        return trace_exact(scene, indices, length, sites, err);
    uint32_t state = scene->outline.start;
    for (uint32_t i = 0; i < length; i++) {
        const Branch *branch = branch_of(&scene->outline, state, end->seed);
        const Definition *caller = branch ? &scene->grammar->definitions[branch->definition] : NULL;
        if (!caller || indices[i] >= caller->product)
            return derive_refuse_index(scene->grammar, caller, i, indices[i], err);
        sites[i] = site_of_ordinal(scene->grammar, branch->definition, indices[i], branch->seed);
        state = target_of(&scene->outline, branch, sites[i]);
        end->seed = lineage_seed(end->seed, indices[i]);
    }
    end->row = state == NO_STATE ? NO_ROW : scene->rows.of_state[state];
    return true;
}

bool scene_site(const Scene *scene, uint32_t body, uint32_t call, CallSite *site) {
    const Table *table = scene_table(scene);
    BodySource source = scene->builder.sources[body];
    if (source.definition == GRAMMAR_NONE || table->rows[table->calls[call].row].kind != ROW_RULE)
        return false;
    *site =
        site_of_ordinal(scene->grammar, source.definition, table->calls[call].ordinal, source.seed);
    return true;
}
