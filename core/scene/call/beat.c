#include "core/scene/call/beat.h"

#include "core/scene/table/lineage.h"

bool statement_follows_seed_initial(const Grammar *grammar, uint32_t definition,
                                    uint32_t statement) {
    const Definition *body = &grammar->definitions[definition];
    FOR_EACH_OF (const SetStatement, set, grammar->sets, body->first_set, body->set_count)
        if (set->kind == SET_SEED_INITIAL &&
            definition_statements_before(grammar, body, set) <= statement - body->first_statement)
            return true;
    return false;
}

uint32_t beat_of_callee(const Grammar *grammar, uint32_t beat, uint32_t definition,
                        uint32_t statement) {
    // Depth first, there are no generations to keep in step.
    bool synced = grammar->settings.sync_random.value && !grammar->settings.depth_first.value;
    if (!synced && statement_follows_seed_initial(grammar, definition, statement))
        return 1;
    return synced || beat ? beat % BEAT_PERIOD + 1 : 0;
}

// The seed of one of a beat's draws. No call of the top level has these ordinals.
static uint32_t seed_of_draw(const Grammar *grammar, uint32_t beat, uint64_t draw) {
    return lineage_seed(lineage_seed(grammar->lineage_seed, ~beat), (uint32_t)draw);
}

uint32_t beat_choose(const Grammar *grammar, uint32_t beat, const Rule *rule,
                     uint32_t retirements) {
    double share = (lineage_draw(seed_of_draw(grammar, beat, retirements)) + 0.5) * 0x1p-32;
    uint32_t index = rule->first_definition;
    while (grammar->definitions[index].weight_sum < share * rule->total_weight)
        index++;
    return index;
}

// Bodies that run on one beat draw the same colours in the same order.
uint32_t beat_pool_index(const Grammar *grammar, uint32_t beat, uint32_t definition,
                         CallSite site) {
    if (beat == 0)
        return lineage_pool_index(site.seed);
    uint64_t earlier = site.n;
    for (uint32_t i = grammar->definitions[definition].first_statement; i < site.statement; i++)
        if (statement_draws_color(grammar, i))
            earlier += grammar->statements[i].product;
    return lineage_pool_index(seed_of_draw(grammar, beat, earlier));
}
