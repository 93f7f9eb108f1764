#include "core/scene/compile/scaling.h"

#include "core/base/containers.h"
#include "core/base/digest.h"
#include "core/base/math/box.h"
#include "core/scene/motion/range.h"
#include "core/scene/table/shape.h"

enum { COARSE_STEPS_AN_OCTAVE = 256, MOST_COARSE_SHAPES = 16 };
static const double GRAM_STEPS = 1e7;

static bool limits_size(const Scalings *scalings) {
    return settings_limit_size(&scalings->grammar->settings);
}

// Otherwise a matrix stands only for a shape.
static bool is_sized(const Scalings *scalings) {
    return limits_size(scalings) && !scalings->coarse;
}

static Gram gram_of(const Affine *matrix, bool sized) {
    Gram gram;
    double unit = sized ? 1 : vec_length(matrix->axis[2]);
    for (int i = 0; i < 3; i++) {
        Vec3 next = matrix->axis[(i + 1) % 3];
        gram.lengths[i] = llround(GRAM_STEPS * log(vec_length(matrix->axis[i]) / unit));
        gram.angles[i] = llround(GRAM_STEPS * vec_dot(vec_unit(matrix->axis[i]), vec_unit(next)));
    }
    return gram;
}

// Equal values may round to either side of a step.
static bool grams_agree(const Gram *a, const Gram *b) {
    bool agree = true;
    for (int i = 0; i < 3; i++)
        agree &=
            llabs(a->lengths[i] - b->lengths[i]) <= 1 && llabs(a->angles[i] - b->angles[i]) <= 1;
    return agree;
}

static Scaling even_scaling(void) {
    Scaling even = {AFFINE_IDENTITY, .misshapen = GRAMMAR_NONE};
    for (int k = 0; k < PROBES; k++)
        even.probes[k] = AFFINE_IDENTITY;
    return even;
}

static ScalingKey key_of(const Scalings *scalings, const Scaling *scaling) {
    ScalingKey key = {gram_of(&scaling->matrix, is_sized(scalings)), scaling->lost,
                      scaling->stretch};
    for (int k = 0; scaling->misshapen != GRAMMAR_NONE && k < PROBES; k++) {
        Gram gram = gram_of(&scaling->probes[k], false);
        key.probes = digest_add(key.probes ^ DIGEST_START, &gram, sizeof gram);
    }
    return key;
}

static uint32_t share(Scalings *scalings, const Scaling *scaling) {
    ScalingKey key = key_of(scalings, scaling);
    uint32_t index = hmintern(scalings->known, key);
    if (index == arrcount(scalings->list))
        arrput(scalings->list, *scaling);
    return index;
}

Scalings scalings_create(const Grammar *grammar, double time, bool coarse) {
    Scalings scalings = {grammar, time, .coarse = coarse};
    Scaling top = even_scaling();
    // An end that no limit looks at is left open, which saves states.
    top.stretch = (Interval){coarse && grammar->settings.max_size.value != 0 ? 1 : 0,
                             coarse && grammar->settings.min_size.value != 0 ? 1 : INFINITY};
    (void)share(&scalings, &top);
    return scalings;
}

void scalings_finish(Scalings *scalings) {
    arrfree(scalings->list);
    hmfree(scalings->known);
    hmfree(scalings->shapes);
    hmfree(scalings->ranges);
}

static Interval stretch_of_matrix(const Affine *matrix) {
    Affine inverse;
    return (Interval){affine_invert(matrix, &inverse) ? 1 / shape_stretch(&inverse) : 0,
                      shape_stretch(matrix)};
}

static Interval size_of_operand(Scalings *scalings, const ScaledCall *call, uint32_t index) {
    const Operand *operand = &scalings->grammar->operands[index];
    Interval variables[VARIABLES];
    site_variables(call->site, call->moving, variables);
    bool varies = operand->uses & call->moving & USES_NODE && !(operand->uses & USES_LEVEL);
    if (varies && hmgeti(scalings->ranges, index) < 0)
        hmput(scalings->ranges, index, operand_range(scalings->grammar, operand, variables));
    Interval value = varies ? hmget(scalings->ranges, index)
                            : operand_interval(scalings->grammar, operand, variables);
    if (interval_failed(value))
        return (Interval){0, INFINITY};
    return (Interval){greater(0, greater(value.low, -value.high)), interval_size(value)};
}

static Interval stretch_of_operator(Scalings *scalings, const ScaledCall *call,
                                    const Operator *op) {
    if (op->kind != OP_SCALE && op->kind != OP_MATRIX)
        return interval_of(1);
    if (!op->uses) {
        double values[OPERATOR_MAX_OPERANDS];
        operator_evaluate(scalings->grammar, op, NULL, values, NULL);
        Affine matrix = operator_matrix(op, values);
        return stretch_of_matrix(&matrix);
    }
    bool scales = op->kind == OP_SCALE;
    Interval stretch = {scales ? INFINITY : 0, 0};
    for (uint32_t i = 0; i < op->operand_count; i++) {
        Interval size = size_of_operand(scalings, call, op->first_operand + i);
        stretch.low = lesser(stretch.low, size.low);
        stretch.high = scales ? greater(stretch.high, size.high) : hypot(stretch.high, size.high);
    }
    return stretch;
}

static Interval stretch_of_moving_call(Scalings *scalings, const ScaledCall *call) {
    const Grammar *grammar = scalings->grammar;
    const Statement *statement = &grammar->statements[call->site.statement];
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, statement, call->site.n, repetitions);
    Interval stretch = interval_of(1);
    for (uint32_t i = 0; i < statement->loop_count; i++) {
        const Loop *loop = &grammar->loops[statement->first_loop + i];
        Interval once = loop->matrix_uses ? interval_of(1) : stretch_of_matrix(&loop->matrix);
        for (uint32_t k = 0; loop->matrix_uses && k < loop->operator_count; k++)
            once = interval_multiply(
                once,
                stretch_of_operator(scalings, call, &grammar->operators[loop->first_operator + k]));
        stretch = interval_multiply(
            stretch, (Interval){pow(once.low, repetitions[i]), pow(once.high, repetitions[i])});
    }
    return stretch;
}

// Outward, to a short list of sizes.
static Interval coarsen(Interval stretch) {
    const double steps = COARSE_STEPS_AN_OCTAVE;
    return (Interval){exp2(floor(log2(stretch.low) * steps + 1e-6) / steps),
                      exp2(ceil(log2(stretch.high) * steps - 1e-6) / steps)};
}

// Turns the caller's `stretch` into the callee's.
static CallFate follow_coarsely(Scalings *scalings, const ScaledCall *call, bool moves,
                                Interval *stretch) {
    const Settings *settings = &scalings->grammar->settings;
    Interval own =
        moves ? stretch_of_moving_call(scalings, call) : stretch_of_matrix(&call->matrix);
    Interval size = interval_multiply(*stretch, moves ? interval_scale(own, sqrt(3))
                                                      : interval_of(matrix_size(&call->matrix)));
    Interval callee = coarsen(interval_multiply(*stretch, own));
    // The least size can end only a rule that grows.
    stretch->low = call->recurs && own.low < 1 ? 0 : callee.low;
    stretch->high = settings->min_size.value != 0 ? callee.high : INFINITY;
    return size.high < settings->min_size.value                      ? CALL_TOO_SMALL
           : size_compare(size.low, 0, settings->max_size.value) > 0 ? CALL_TOO_LARGE
                                                                     : CALL_RUNS;
}

// A call of no size leaves it as it is.
static Affine followed(const Scalings *scalings, const Affine *caller, const Affine *call) {
    Affine own = *call;
    Affine callee = shape_thicken(&own) ? affine_compose(caller, &own) : *caller;
    if (!shape_thicken(&callee))
        return *caller;
    callee.origin = (Vec3){0, 0, 0};
    return is_sized(scalings) ? callee
                              : affine_times(&callee, 1 / affine_largest_axis_entry(&callee));
}

// `probes` is NULL for a call whose matrix does not move.
static void follow_shape(Scalings *scalings, const ScaledCall *call, const Affine *probes,
                         Scaling *scaling) {
    scaling->matrix = followed(scalings, &scaling->matrix, &call->matrix);
    bool steady = true;
    for (int k = 0; k < PROBES && (probes || scaling->misshapen != GRAMMAR_NONE); k++) {
        scaling->probes[k] =
            followed(scalings, &scaling->probes[k], probes ? &probes[k] : &call->matrix);
        Gram now = gram_of(&scaling->matrix, is_sized(scalings));
        Gram then = gram_of(&scaling->probes[k], is_sized(scalings));
        steady &= grams_agree(&now, &then);
    }
    for (int k = 0; k < PROBES && steady; k++)
        scaling->probes[k] = scaling->matrix;
    if (steady || scaling->misshapen == GRAMMAR_NONE)
        scaling->misshapen = steady ? GRAMMAR_NONE : call->site.statement;
    scalings->sizes_move |= !steady && is_sized(scalings);
}

static bool affords_shape(Scalings *scalings, const Scaling *scaling) {
    ScalingKey key = key_of(scalings, scaling);
    key.stretch = interval_of(0);
    if (hmlen(scalings->shapes) < MOST_COARSE_SHAPES)
        (void)hmintern(scalings->shapes, key);
    return hmgeti(scalings->shapes, key) >= 0 ||
           (scaling->misshapen == GRAMMAR_NONE && grams_agree(&key.gram, &(Gram){0}));
}

static void forget_shape(Scaling *scaling, uint32_t misshapen) {
    Interval stretch = scaling->stretch;
    *scaling = even_scaling();
    scaling->stretch = stretch;
    scaling->misshapen = misshapen;
    scaling->lost = misshapen != GRAMMAR_NONE;
}

static CallFate fate_of_size(const Scalings *scalings, const Affine *caller, const Affine *call) {
    const Settings *settings = &scalings->grammar->settings;
    Affine callee = affine_compose(caller, call);
    int side =
        size_compare(matrix_size(&callee), settings->min_size.value, settings->max_size.value);
    return side > 0 ? CALL_TOO_LARGE : side < 0 ? CALL_TOO_SMALL : CALL_RUNS;
}

CallFate scalings_follow(Scalings *scalings, const ScaledCall *call, uint32_t *index) {
    const Grammar *grammar = scalings->grammar;
    bool primitive =
        grammar->rules[grammar->statements[call->site.statement].rule].primitive != PRIMITIVE_NONE;
    Scaling scaling = scalings->list[*index];
    Affine probes[PROBES];
    bool moves = site_probe(grammar, call->site, call->moving, scalings->time, probes);
    CallFate fate = is_sized(scalings) ? fate_of_size(scalings, &scaling.matrix, &call->matrix)
                    : limits_size(scalings)
                        ? follow_coarsely(scalings, call, moves, &scaling.stretch)
                        : CALL_RUNS;
    if (!call->round && !is_sized(scalings))
        forget_shape(&scaling, GRAMMAR_NONE);
    else if (!scaling.lost)
        follow_shape(scalings, call, moves ? probes : NULL, &scaling);
    if (fate != CALL_RUNS || (primitive && !call->round))
        return fate;
    if (primitive)
        scaling.stretch = scalings->list[0].stretch;
    else if (scalings->coarse && !scaling.lost && !affords_shape(scalings, &scaling))
        forget_shape(&scaling,
                     scaling.misshapen == GRAMMAR_NONE ? call->site.statement : scaling.misshapen);
    *index = share(scalings, &scaling);
    return CALL_RUNS;
}

bool scalings_stay_even(const Scalings *scalings, const Statement *call) {
    bool even = !limits_size(scalings);
    for (uint32_t i = 0; even && i < call->loop_count; i++) {
        const Loop *loop = &scalings->grammar->loops[call->first_loop + i];
        Affine matrix = loop->matrix;
        if (loop->matrix_uses || !shape_thicken(&matrix))
            return false;
        Gram gram = gram_of(&matrix, false);
        even = memcmp(&gram, &(Gram){0}, sizeof gram) == 0;
    }
    return even;
}

bool scalings_could_coarsen(const Scalings *scalings) {
    return !scalings->coarse && (scalings->sizes_move || arrlen(scalings->list) > 1);
}
