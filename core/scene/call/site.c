#include "core/scene/call/site.h"

#include "core/scene/table/lineage.h"

uint32_t site_seed_step(const Grammar *grammar, uint32_t statement, uint64_t n) {
    const Statement *call = &grammar->statements[statement];
    uint64_t first = grammar->by_address && call->label.name
                         ? call->label.hash + call->label.earlier
                         : call->first_ordinal;
    return lineage_step((uint32_t)(first + n + 1));
}

CallSite site_in_body(const Grammar *grammar, uint32_t statement, uint64_t n, Caller caller) {
    return (CallSite){statement, hash_mix(caller.seed + site_seed_step(grammar, statement, n)), n,
                      caller.spot};
}

CallSite site_of_ordinal(const Grammar *grammar, uint32_t definition, uint64_t ordinal,
                         Caller caller) {
    uint32_t statement =
        definition_find_statement(grammar, &grammar->definitions[definition], ordinal);
    return site_in_body(grammar, statement, ordinal - grammar->statements[statement].first_ordinal,
                        caller);
}

Vec3 seed_point(uint32_t seed) {
    return vec_scale((Vec3){lineage_seed(seed, 0), lineage_seed(seed, 1), lineage_seed(seed, 2)},
                     0x1p-32);
}

CallSite site_trial(CallSite site, uint32_t seed) {
    Vec3 way = vec_sub(seed_point(seed), BOX_UNIT_CENTER);
    site.seed = seed;
    site.spot.position = vec_add(site.spot.position, vec_scale(way, 1 << seed % 12));
    return site;
}

uint64_t site_ordinal(const Grammar *grammar, CallSite site) {
    return grammar->statements[site.statement].first_ordinal + site.n;
}

uint32_t site_callee(const Grammar *grammar, CallSite site) {
    const Statement *call = &grammar->statements[site.statement];
    if (call->arguments.count == 0)
        return call->rule;
    ExprInput draws = site_input(site, 0);
    return instance_of_call(grammar, site.statement, site.n, &draws);
}

uint64_t site_color_draws(const Grammar *grammar, CallSite site) {
    const Statement *call = &grammar->statements[site.statement];
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    uint64_t draws = 0;
    for (uint32_t i = 0; i < call->loop_count; i++) {
        if (grammar->loops[call->first_loop + i].color.mode != COLOR_RANDOM)
            continue;
        statement_repetitions(grammar, call, site.n, repetitions);
        draws += repetitions[i];
    }
    return draws;
}

ExprInput site_input(CallSite site, double time) {
    ExprInput input = {.time = time, .spot = site.spot};
    for (uint32_t k = 0; k < EXPR_RANDS; k++)
        input.rand[k] =
            greater(hash_mix(site.seed + (k + 1) * 0x632be5abU) >> 8, 1) * RAND_VALUES.low;
    return input;
}

ColorChange loop_set_color(const Grammar *grammar, const Loop *loop) {
    ColorChange change = COLOR_UNCHANGED;
    for (uint32_t i = 0; i < loop->operator_count; i++) {
        const Operator *op = &grammar->operators[loop->first_operator + i];
        if (op->kind == OP_COLOR)
            change = (ColorChange){.mode = COLOR_ABSOLUTE, .by = op->color};
        if (op->kind == OP_COLOR_RANDOM)
            change.mode = COLOR_RANDOM;
    }
    return change;
}

uint32_t loop_alpha_uses(const Grammar *grammar, const Loop *loop) {
    uint32_t uses = 0;
    FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator, loop->operator_count)
        uses |= op->kind == OP_ALPHA ? op->uses : 0;
    return uses;
}

bool loop_sets_color(const Grammar *grammar, const Loop *loop) {
    return loop_set_color(grammar, loop).mode != COLOR_RELATIVE;
}

uint32_t statement_last_color_set(const Grammar *grammar, const Statement *call) {
    uint32_t first = 0;
    for (uint32_t i = 1; i < call->loop_count; i++)
        if (loop_sets_color(grammar, &grammar->loops[call->first_loop + i]))
            first = i;
    return first;
}

uint32_t statement_color_uses(const Grammar *grammar, const Statement *call) {
    uint32_t uses = 0;
    for (uint32_t i = statement_last_color_set(grammar, call); i < call->loop_count; i++)
        uses |= grammar->loops[call->first_loop + i].color_uses;
    return uses;
}
