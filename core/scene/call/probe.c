#include "core/scene/call/probe.h"

#include "core/grammar/expression/interval_eval.h"

enum { SAMPLES = 32 };
static const double TIME_STEP = 0.618;

typedef struct {
    const Grammar *grammar;
    CallSite site;
    uint32_t moving;
    double time;
} Prober;

void site_variables(CallSite site, uint32_t moving, Interval variables[VARIABLES]) {
    ExprInput own = site_input(site, 0);
    for (uint32_t i = 0; i < VARIABLES; i++)
        variables[i] = !(variable_uses(i) & (moving | USES_TIME)) ? interval_of(own.variables[i])
                       : variable_uses(i) == USES_NODE            ? RAND_VALUES
                                                                  : (Interval){-INFINITY, INFINITY};
}

// The first samples that differ. Equal expressions so get equal values.
static void probe_operand(const Prober *prober, const Operand *operand, double values[PROBES]) {
    const ExprStep *steps = prober->grammar->steps + operand->first_step;
    int found = 0;
    values[0] = operand->value;
    for (uint32_t k = 1;
         operand->uses && k <= (operand->uses & prober->moving ? SAMPLES : 1) && found < PROBES;
         k++) {
        ExprInput input =
            site_input(prober->moving & USES_NODE ? site_trial(prober->site, k) : prober->site,
                       prober->time + TIME_STEP * k);
        double value = 0;
        bool fresh = !expr_evaluate(steps, operand->step_count, input.variables, &value);
        for (int i = 0; i < found; i++)
            fresh &= value != values[i];
        if (fresh)
            values[found++] = value;
    }
    for (int i = found ? found : 1; i < PROBES; i++)
        values[i] = values[0];
    if (found > 1 || !(operand->uses & prober->moving))
        return;
    // It may change only rarely, or late, and then any other value stands for that.
    Interval variables[VARIABLES];
    site_variables(prober->site, prober->moving, variables);
    Interval all = interval_evaluate(steps, operand->step_count, variables, false);
    if (all.low != all.high)
        values[1] = 1.1 * values[0] + 0.37;
}

static void probe_operator(const Prober *prober, const Operator *op, Affine products[PROBES]) {
    double values[PROBES][OPERATOR_MAX_OPERANDS] = {{0}};
    for (uint32_t i = 0; i < op->operand_count; i++) {
        double taken[PROBES];
        probe_operand(prober, &prober->grammar->operands[op->first_operand + i], taken);
        for (int k = 0; k < PROBES; k++)
            values[k][i] = taken[k];
    }
    for (int k = 0; k < PROBES; k++) {
        Affine step = operator_matrix(op, values[k]);
        products[k] = affine_compose(&products[k], &step);
    }
}

bool site_probe(const Grammar *grammar, CallSite site, uint32_t moving, double time,
                Affine probes[PROBES]) {
    const Statement *call = &grammar->statements[site.statement];
    if (statement_still_loops(grammar, call, moving) == call->loop_count)
        return false;
    Prober prober = {grammar, site, moving, time};
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, call, site.n, repetitions);
    for (int k = 0; k < PROBES; k++)
        probes[k] = AFFINE_IDENTITY;
    for (uint32_t i = 0; i < call->loop_count; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        Affine once[PROBES];
        for (int k = 0; k < PROBES; k++)
            once[k] = loop->matrix_uses ? AFFINE_IDENTITY : loop->matrix;
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            if (loop->matrix_uses && operator_is_geometric(op))
                probe_operator(&prober, op, once);
        for (int k = 0; k < PROBES; k++) {
            Affine power = affine_power(&once[k], repetitions[i]);
            probes[k] = affine_compose(&probes[k], &power);
        }
    }
    return true;
}

CallSite motion_sample(const Motion *motion, uint32_t seed) {
    CallSite site = motion->site;
    site.seed = seed;
    Vec3 sides = vec_sub(motion->positions.high, motion->positions.low);
    if (!(motion_statement(motion)->uses & USES_POSITION))
        return site;
    if (!isfinite(vec_length(sides)))
        return site_trial(site, seed);
    site.spot.position = vec_add(motion->positions.low, vec_times(sides, seed_point(seed)));
    return site;
}

Affine table_sample_call(const Table *table, const TableCall *call, uint32_t number) {
    const Motion *motion = table_motion(table, (uint32_t)(call - table->calls));
    ExprInput input = site_input(motion_sample(motion, hash_mix(number + 1)), 0);
    Affine matrix;
    motion_run(&table->motions, motion, &input, &matrix, &(Tint){0});
    return matrix;
}
