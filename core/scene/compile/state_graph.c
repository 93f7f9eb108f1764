#include "core/scene/compile/state_graph.h"

#include "core/base/containers.h"
#include "core/scene/compile/state_key.h"
#include "core/scene/table/lineage.h"

// A body that uses `rand`, in a state whose seed is not known, comes in this many variants or in as
// many as make VARIANT_CALLS calls.
enum { VARIANTS = 64, VARIANT_CALLS = 4096, RUNS_A_STATE = 16 };

// What a call of a rule may turn out to run, once retirements are followed.
typedef struct {
    Situation situation; // with this run counted
    uint32_t definition; // GRAMMAR_NONE for a primitive
    uint32_t seed;
    double chance;
} Choice;

void outline_init(Outline *outline, const OutlineDesc *desc) {
    *outline = (Outline){
        .desc = *desc, .misshapen = GRAMMAR_NONE, .unrolling = unrolling_create(desc->grammar)};
    arrput(outline->shapes, AFFINE_IDENTITY);
    Situation start = {.rule = GRAMMAR_START, .seed = desc->grammar->lineage_seed, .seeded = true};
    outline->start = situation_state(outline, &start);
}

void outline_finish(Outline *outline) {
    arrfree(outline->states);
    arrfree(outline->branches);
    arrfree(outline->runs);
    arrfree(outline->shapes);
    unrolling_destroy(outline->unrolling);
    *outline = (Outline){0};
}

// 0 for no limit.
static uint32_t most_runs(const Outline *outline, uint32_t definition) {
    uint32_t own = outline->desc.grammar->definitions[definition].max_depth;
    if (own && own != DEPTH_UNLIMITED)
        return own;
    return outline->desc.caps ? outline->desc.caps[definition] : 0;
}

static bool is_spent(const Outline *outline, const Situation *situation, uint32_t definition) {
    uint32_t most = most_runs(outline, definition);
    return most && situation_runs(outline, situation, definition) >= most;
}

// False if there is no successor.
static bool retire(Outline *outline, Situation *situation, uint32_t definition) {
    uint32_t successor = outline->desc.grammar->definitions[definition].successor;
    if (successor == GRAMMAR_NONE)
        return false;
    situation_set_runs(outline, situation, definition, 0);
    situation_enter(outline, situation, successor);
    return true;
}

static bool uses_rand(const Grammar *grammar, const Definition *definition) {
    uint32_t uses = 0;
    for (uint32_t i = 0; i < definition->call_count; i++)
        uses |= grammar->calls[definition->first_call + i].uses;
    return uses & USES_RAND;
}

static void add_variants(Outline *outline, Choice choice, Choice **choices) {
    const Grammar *grammar = outline->desc.grammar;
    const Definition *definition = &grammar->definitions[choice.definition];
    if (most_runs(outline, choice.definition))
        situation_set_runs(outline, &choice.situation, choice.definition,
                           situation_runs(outline, &choice.situation, choice.definition) + 1);
    uint32_t count = 1;
    if (!choice.situation.seeded && uses_rand(grammar, definition))
        count = (uint32_t)fmax(2, fmin(VARIANTS, VARIANT_CALLS / (double)definition->product));
    choice.chance /= count;
    for (uint32_t i = 0; i < count; i++) {
        choice.seed = choice.situation.seeded
                          ? choice.situation.seed
                          : lineage_seed(grammar->lineage_seed + i, choice.definition);
        arrput(*choices, choice);
    }
}

// A choice whose rule is GRAMMAR_NONE ends the branch.
static void gather_choices(Outline *outline, Situation situation, double chance, Choice **choices) {
    const Grammar *grammar = outline->desc.grammar;
    const Rule *rule = &grammar->rules[situation.rule];
    outline->overflowed |= arrcount(*choices) > outline->desc.most_states;
    if (rule->primitive != PRIMITIVE_NONE || outline->overflowed) {
        arrput(*choices, ((Choice){situation, GRAMMAR_NONE, 0, chance}));
        return;
    }
    for (uint32_t i = 0; i < rule->definition_count; i++) {
        uint32_t definition = rule->first_definition + i;
        double weight = grammar->definitions[definition].weight;
        double share = rule->total_weight > 0 ? weight / rule->total_weight : i == 0;
        Choice choice = {situation, definition, 0, chance * share};
        if (share <= 0)
            continue;
        if (!is_spent(outline, &situation, definition))
            add_variants(outline, choice, choices);
        else if (retire(outline, &choice.situation, definition))
            gather_choices(outline, choice.situation, choice.chance, choices);
        else
            arrput(*choices, ((Choice){{.rule = GRAMMAR_NONE}, GRAMMAR_NONE, 0, choice.chance}));
    }
}

// A retirement that is certain needs no state of its own.
static uint32_t target_of(Outline *outline, Situation situation) {
    if (situation.rule == GRAMMAR_NONE)
        return NO_STATE;
    for (;;) {
        const Rule *rule = &outline->desc.grammar->rules[situation.rule];
        if (rule->definition_count != 1 || !is_spent(outline, &situation, rule->first_definition) ||
            !retire(outline, &situation, rule->first_definition))
            return situation_state(outline, &situation);
    }
}

static bool add_runs(Outline *outline, const Choice *choice, uint32_t statement, Error *err) {
    const Grammar *grammar = outline->desc.grammar;
    uint64_t product = grammar->calls[statement].product;
    uint64_t most = (uint64_t)outline->desc.most_states * RUNS_A_STATE;
    uint64_t stride = situation_varies(outline, &choice->situation, statement) ? 1 : product;
    outline->overflowed |= product / stride > most;
    for (uint64_t n = 0; n < product && !outline->overflowed; n += stride) {
        Situation callee = choice->situation;
        if (!situation_call(outline, &callee, site_in_body(grammar, statement, n, choice->seed),
                            err))
            return false;
        Run run = {statement, target_of(outline, callee), n, stride};
        if (n && arrlast(outline->runs).target == run.target)
            arrlast(outline->runs).count += stride;
        else
            arrput(outline->runs, run);
        outline->overflowed |= arrlenu(outline->runs) > most;
    }
    return true;
}

static uint32_t limit_of(Outline *outline, const Choice *choice) {
    const Definition *definition = &outline->desc.grammar->definitions[choice->definition];
    uint32_t successor = definition->successor;
    if (successor == GRAMMAR_NONE || most_runs(outline, choice->definition) ||
        definition->max_depth != DEPTH_UNLIMITED ||
        unrolling_same_cycle(outline->unrolling, definition->rule, successor))
        return NO_STATE;
    Situation situation = choice->situation;
    situation.seeded = false;
    situation_enter(outline, &situation, successor);
    return situation_state(outline, &situation);
}

static bool add_branch(Outline *outline, const Choice *choice, uint32_t threshold, Error *err) {
    Branch branch = {choice->definition, choice->seed,  threshold, arrcount(outline->runs), 0,
                     NO_STATE,           choice->chance};
    if (choice->definition != GRAMMAR_NONE) {
        const Definition *definition = &outline->desc.grammar->definitions[choice->definition];
        for (uint32_t i = 0; i < definition->call_count; i++)
            if (!add_runs(outline, choice, definition->first_call + i, err))
                return false;
        branch.limit = limit_of(outline, choice);
    } else if (choice->situation.rule != GRAMMAR_NONE) {
        Run run = {GRAMMAR_NONE, situation_state(outline, &choice->situation), 0, 1};
        arrput(outline->runs, run);
    }
    branch.run_count = arrcount(outline->runs) - branch.first_run;
    arrput(outline->branches, branch);
    return true;
}

static bool add_branches(Outline *outline, Situation situation, Choice *choices, Error *err) {
    double sum = 0;
    for (size_t i = 0; i < arrlenu(choices); i++) {
        sum += choices[i].chance;
        bool last = i + 1 == arrlenu(choices);
        uint32_t threshold = last ? UINT32_MAX : (uint32_t)(fmin(sum, 1) * UINT32_MAX);
        if (!situation.seeded) {
            if (!add_branch(outline, &choices[i], threshold, err))
                return false;
        } else if (lineage_draw(situation.seed) <= threshold) {
            choices[i].chance = 1;
            return add_branch(outline, &choices[i], UINT32_MAX, err);
        }
    }
    return true;
}

bool outline_expand(Outline *outline, uint32_t state, Error *err) {
    Situation situation = outline->states[state].situation;
    if (outline->states[state].branch_count || outline_rule(outline, state)->definition_count == 0)
        return true;
    Choice *choices = NULL;
    gather_choices(outline, situation, 1, &choices);
    outline->random |= outline_rule(outline, state)->definition_count > 1 || arrlen(choices) > 1;
    uint32_t first = arrcount(outline->branches);
    bool added = add_branches(outline, situation, choices, err);
    outline->states[state].first_branch = first;
    outline->states[state].branch_count = arrcount(outline->branches) - first;
    outline->overflowed |= arrcount(outline->branches) / RUNS_A_STATE > outline->desc.most_states;
    arrfree(choices);
    return added;
}

bool outline_expand_all(Outline *outline, Error *err) {
    for (uint32_t state = 0; state < arrcount(outline->states) && !outline->overflowed; state++)
        if (!outline_expand(outline, state, err))
            return false;
    return true;
}

Components outline_components(const Outline *outline) {
    Graph graph = {0};
    for (const State *state = outline->states; state <= &arrlast(outline->states); state++) {
        graph_add_node(&graph);
        for (uint32_t b = 0; b < state->branch_count; b++) {
            const Branch *branch = &outline->branches[state->first_branch + b];
            if (branch->limit != NO_STATE)
                graph_add_edge(&graph, branch->limit);
            for (uint32_t r = 0; r < branch->run_count; r++)
                if (outline->runs[branch->first_run + r].target != NO_STATE)
                    graph_add_edge(&graph, outline->runs[branch->first_run + r].target);
        }
    }
    return graph_components(&graph);
}
