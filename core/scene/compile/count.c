#include "core/scene/compile/count.h"

#include <assert.h>

#include "core/base/containers.h"

enum { WORK_A_STATE = 256 };

typedef struct {
    uint32_t *states; // that have calls waiting
    double *calls;    // for every state
    double total;
} Generation;

typedef struct {
    Outline *outline;
    Generation next;
    double drawn, counted;
    uint64_t work;
} Count;

static bool is_drawn(const Outline *outline, uint32_t state) {
    Primitive primitive = outline_rule(outline, state)->primitive;
    if (primitive == PRIMITIVE_MESH)
        return outline->states[state].situation.trailed;
    return primitive >= PRIMITIVE_BOX && primitive <= PRIMITIVE_JOINT;
}

static bool is_object(const Outline *outline, uint32_t state) {
    return is_drawn(outline, state) && outline_rule(outline, state)->primitive != PRIMITIVE_JOINT;
}

static void count_primitive(Count *count, uint32_t state, double calls) {
    bool object = is_object(count->outline, state);
    count->drawn += object ? calls : 0;
    if (object || outline_rule(count->outline, state)->primitive == PRIMITIVE_UNDRAWN)
        count->counted += calls;
}

static void enqueue(Generation *generation, uint32_t state, double calls) {
    generation->total += calls; // a call that a size limit will drop waits like any other
    if (state == NO_STATE || calls == 0)
        return;
    while (arrcount(generation->calls) <= state)
        arrput(generation->calls, 0);
    if (generation->calls[state] == 0)
        arrput(generation->states, state);
    generation->calls[state] += calls;
}

static void run_state(Count *count, uint32_t index, double calls) {
    const Outline *outline = count->outline;
    const State *state = &outline->states[index];
    count_primitive(count, index, calls);
    for (uint32_t b = 0; b < state->branch_count; b++) {
        const Branch *branch = &outline->branches[state->first_branch + b];
        count->work += 1 + branch->run_count;
        for (uint32_t r = 0; r < branch->run_count; r++) {
            const Run *run = &outline->runs[branch->first_run + r];
            if (run->statement == GRAMMAR_NONE)
                count_primitive(count, run->target, calls * branch->chance);
            else
                enqueue(&count->next, run->target, calls * branch->chance * (double)run->count);
        }
    }
}

static bool run_generation(Count *count, Generation *now, Error *err) {
    Outline *outline = count->outline;
    for (size_t i = 0; i < arrlenu(now->states) && !outline->overflowed; i++) {
        uint32_t state = now->states[i];
        if (!outline_expand(outline, state, err))
            return false;
        run_state(count, state, now->calls[state]);
        now->calls[state] = 0;
    }
    arrsetlen(now->states, 0);
    now->total = 0;
    outline->overflowed |= count->work / WORK_A_STATE > outline->desc.most_states;
    return true;
}

static bool has_ended(const Count *count, const CensusLimits *limits, Census *census) {
    bool limited = limits->objects != UNLIMITED;
    double most = (double)limits->objects;
    if (count->next.total == 0)
        census->end = DERIVE_FINISHED;
    else if (census->generations >= limits->generations)
        census->end = DERIVE_MAX_GENERATIONS;
    else if (limited && count->counted >= most)
        census->end = DERIVE_MAX_OBJECTS;
    else if (limited && count->next.total >= most)
        census->end = DERIVE_MAX_PENDING;
    else if (count->drawn > limits->budget || count->next.total > limits->budget)
        census->end = DERIVE_OVER_BUDGET;
    else
        return false;
    return true;
}

bool census_run(Outline *outline, const CensusLimits *limits, Census *census, Error *err) {
    Count count = {.outline = outline};
    Generation now = {0};
    bool ran = true;
    *census = (Census){0};
    enqueue(&count.next, outline->start, 1);
    while (ran && !outline->overflowed && !has_ended(&count, limits, census)) {
        Generation spent = now;
        now = count.next;
        count.next = spent;
        ran = run_generation(&count, &now, err);
        census->generations++;
    }
    census->objects = count.drawn;
    arrfree(now.states);
    arrfree(now.calls);
    arrfree(count.next.states);
    arrfree(count.next.calls);
    return ran;
}

typedef struct {
    uint64_t state, left; // generations, the state's own included
} Stint;

typedef struct {
    Outline *outline;
    uint64_t *heights; // the generations that each state needs to finish
    struct {
        Stint key;
        uint32_t value;
    } * copies;
} Cut;

static uint64_t height_of(const Cut *cut, uint32_t index) {
    const Outline *outline = cut->outline;
    const State *state = &outline->states[index];
    if (!state->branch_count && outline_rule(outline, index)->definition_count)
        return UNLIMITED; // the census never came to it
    uint64_t below = 0;
    for (uint32_t b = 0; b < state->branch_count; b++) {
        const Branch *branch = &outline->branches[state->first_branch + b];
        for (uint32_t r = 0; r < branch->run_count; r++) {
            const Run *run = &outline->runs[branch->first_run + r];
            if (run->target != NO_STATE && run->statement != GRAMMAR_NONE &&
                cut->heights[run->target] > below)
                below = cut->heights[run->target];
        }
    }
    return below == UNLIMITED ? UNLIMITED : below + 1;
}

static uint32_t state_within(Cut *cut, uint32_t state, uint64_t left) {
    Outline *outline = cut->outline;
    if (state == NO_STATE || left == 0)
        return NO_STATE;
    if (cut->heights[state] <= left)
        return state;
    Stint stint = {state, left};
    if (hmgeti(cut->copies, stint) < 0) {
        hmput(cut->copies, stint, arrcount(outline->states));
        State copy = outline->states[state];
        arrput(outline->states, copy);
    }
    return hmget(cut->copies, stint);
}

static void copy_branches(Cut *cut, uint32_t state, uint64_t left) {
    Outline *outline = cut->outline;
    State original = outline->states[state];
    outline->states[state].first_branch = arrcount(outline->branches);
    for (uint32_t b = 0; b < original.branch_count; b++) {
        Branch branch = outline->branches[original.first_branch + b];
        for (uint32_t r = 0; r < branch.run_count; r++) {
            Run run = outline->runs[branch.first_run + r];
            if (run.statement != GRAMMAR_NONE)
                run.target = state_within(cut, run.target, left - 1);
            arrput(outline->runs, run);
        }
        branch.first_run = arrcount(outline->runs) - branch.run_count;
        branch.limit = NO_STATE;
        arrput(outline->branches, branch);
    }
    outline->overflowed |= arrcount(outline->states) > outline->desc.most_states ||
                           arrcount(outline->runs) / 16 > outline->desc.most_states;
}

void census_cut(Outline *outline, uint64_t generations) {
    Cut cut = {.outline = outline};
    Components components = outline_components(outline);
    for (size_t i = 0; i < arrlenu(outline->states); i++)
        arrput(cut.heights, UNLIMITED);
    assert(cut.heights); // there is a start state
    for (size_t i = 0; i < arrlenu(components.order); i++)
        cut.heights[components.order[i]] = height_of(&cut, components.order[i]);
    if (generations == 0)
        outline->states[outline->start].branch_count = 0;
    else
        outline->start = state_within(&cut, outline->start, generations);
    for (size_t i = 0; i < hmlenu(cut.copies) && !outline->overflowed; i++)
        copy_branches(&cut, cut.copies[i].value, cut.copies[i].key.left);
    components_finish(&components);
    arrfree(cut.heights);
    hmfree(cut.copies);
}

static double log_sum(double a, double b) {
    double larger = fmax(a, b);
    return isinf(larger) ? larger : larger + log1p(exp(fmin(a, b) - larger));
}

static Tally tally_branch(const Outline *outline, const Tally *tallies, const Branch *branch,
                          bool endless) {
    Tally sum = {0, -INFINITY, true, false};
    for (uint32_t r = 0; r < branch->run_count; r++) {
        const Run *run = &outline->runs[branch->first_run + r];
        if (run->target == NO_STATE)
            continue;
        const Tally *below = &tallies[run->target];
        sum.objects += (double)run->count * below->objects;
        sum.log_objects = log_sum(sum.log_objects, log((double)run->count) + below->log_objects);
        sum.certain &= below->certain;
        sum.visible |= below->visible;
    }
    if (endless && branch->limit != NO_STATE) {
        sum.objects += tallies[branch->limit].objects;
        sum.visible |= tallies[branch->limit].visible;
    }
    return sum;
}

static Tally tally_state(const Outline *outline, const Tally *tallies, uint32_t index,
                         bool endless) {
    const State *state = &outline->states[index];
    bool object = is_object(outline, index);
    Tally tally = {object, log(object), true, is_drawn(outline, index) && !state->situation.clear};
    double first = 0;
    for (uint32_t b = 0; b < state->branch_count; b++) {
        const Branch *branch = &outline->branches[state->first_branch + b];
        Tally sum = tally_branch(outline, tallies, branch, endless);
        first = b ? first : sum.objects;
        tally.certain &= sum.certain && sum.objects == first;
        tally.objects = tally.certain ? first : tally.objects + branch->chance * sum.objects;
        tally.log_objects = log_sum(tally.log_objects, log(branch->chance) + sum.log_objects);
        tally.visible |= sum.visible;
    }
    if (!tally.certain && !endless)
        tally.objects = exp(tally.log_objects);
    return tally;
}

// The states of a cycle reach each other, so they draw without end if any of them draws at all.
static void tally_cycle(const Outline *outline, Tally *tallies, const uint32_t *states,
                        uint32_t count) {
    Tally cycle = {0, -INFINITY, true, false};
    for (uint32_t i = 0; i < count; i++) {
        Tally tally = tally_state(outline, tallies, states[i], true);
        if (tally.objects > 0)
            cycle = (Tally){INFINITY, INFINITY, false, cycle.visible};
        cycle.visible |= tally.visible;
    }
    for (uint32_t i = 0; i < count; i++)
        tallies[states[i]] = cycle;
}

Tally *census_tally(const Outline *outline) {
    Tally *tallies = NULL;
    Components components = outline_components(outline);
    for (size_t i = 0; i < arrlenu(outline->states); i++)
        arrput(tallies, ((Tally){0, -INFINITY, true, false}));
    assert(tallies); // there is a start state
    for (size_t i = 0; i < arrlenu(components.list); i++) {
        const uint32_t *states = &components.order[components.list[i].first];
        if (components.list[i].cyclic)
            tally_cycle(outline, tallies, states, components.list[i].count);
        else
            tallies[states[0]] = tally_state(outline, tallies, states[0], false);
    }
    components_finish(&components);
    return tallies;
}
