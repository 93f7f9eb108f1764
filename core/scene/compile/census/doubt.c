#include "core/scene/compile/census/doubt.h"

static const double DEVIATIONS = 8; // by which a count is never taken to miss its mean

// The two figures that `maxobjects` holds for.
typedef enum { FIGURE_COUNTED, FIGURE_WAITING } Figure;

typedef struct {
    double mean, variance;
} Moments;

typedef struct {
    const StateGraph *graph;
    const Generation *waiting;
    const CountLog *log;
} Doubt;

// Calls whose choices are left to their seeds are independent.
static void add_calls(Moments *sum, Moments each, double calls) {
    sum->mean += calls * each.mean;
    sum->variance += calls * each.variance;
}

static Moments own_share(const Doubt *doubt, Figure figure, uint32_t state) {
    return (Moments){figure == FIGURE_COUNTED &&
                         PRIMITIVES[state_rule(doubt->graph, state)->primitive].counted,
                     0};
}

// `below` is what a call of each state adds from the next generation on, or NULL in the last.
static Moments of_body(const Doubt *doubt, Figure figure, const Alternative *alternative,
                       const Moments *below) {
    Moments sum = {0};
    FOR_EACH_EDGE (edge, doubt->graph, alternative) {
        Moments each = {0};
        if (edge->statement == GRAMMAR_NONE)
            each = own_share(doubt, figure, edge->target);
        else if (!below)
            each.mean = figure == FIGURE_WAITING;
        else if (edge->target != NO_STATE)
            each = below[edge->target];
        add_calls(&sum, each, (double)edge->count);
    }
    return sum;
}

// By the law of total variance, summed as Welford does so that equal bodies give exactly none.
static Moments of_state(const Doubt *doubt, Figure figure, uint32_t state, const Moments *below) {
    Moments all = own_share(doubt, figure, state);
    double chance = 0;
    FOR_EACH_ALTERNATIVE (alternative, doubt->graph, state) {
        Moments body = of_body(doubt, figure, alternative, below);
        double gap = body.mean - all.mean;
        chance += alternative->chance;
        all.mean += gap * (alternative->chance / chance);
        all.variance += alternative->chance * (body.variance + gap * (body.mean - all.mean));
    }
    return all;
}

// The most by which a figure may miss what the log has for it at a step.
static double margin(const Doubt *doubt, Figure figure, size_t step) {
    const CountLog *log = doubt->log;
    size_t states = arrlenu(doubt->graph->states);
    Moments *both = g_new0(Moments, 2 * states + 1);
    for (size_t i = step; i-- > 0;) {
        const Moments *below = i + 1 == step ? NULL : &both[(i + 1) % 2 * states];
        for (size_t k = log->steps[i].first_state; k < log->steps[i + 1].first_state; k++)
            both[i % 2 * states + log->states[k]] = of_state(doubt, figure, log->states[k], below);
    }
    Moments sum = {0};
    FOR_EACH_OF (const uint32_t, state, doubt->waiting->states, 0, arrlenu(doubt->waiting->states))
        add_calls(&sum, both[*state], doubt->waiting->calls[*state]);
    g_free(both);
    return DEVIATIONS * sqrt(sum.variance);
}

static bool stays_below(const Doubt *doubt, size_t last, double limit) {
    const CountStep *steps = doubt->log->steps;
    size_t peak = last;
    for (size_t i = 0; i < last; i++)
        peak = steps[i].waiting > steps[peak].waiting ? i : peak;
    return steps[last].counted + margin(doubt, FIGURE_COUNTED, last) < limit &&
           steps[last].waiting + margin(doubt, FIGURE_WAITING, last) < limit &&
           (peak == last || steps[peak].waiting + margin(doubt, FIGURE_WAITING, peak) < limit);
}

static bool passes(const Doubt *doubt, size_t step, double limit) {
    CountStep expected = doubt->log->steps[step];
    return expected.counted - margin(doubt, FIGURE_COUNTED, step) >= limit ||
           expected.waiting - margin(doubt, FIGURE_WAITING, step) >= limit;
}

bool ending_is_in_doubt(const StateGraph *graph, const Generation *waiting, const CountLog *log,
                        uint64_t max_objects, bool reached) {
    size_t end = arrlenu(log->steps) - 1;
    if (!graph->random || end == 0)
        return false;
    Doubt doubt = {graph, waiting, log};
    return !stays_below(&doubt, end - 1, (double)max_objects) ||
           (reached && !passes(&doubt, end, (double)max_objects));
}
