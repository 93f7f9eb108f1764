#include "core/scene/motion/sweep.h"

#include "core/base/digest.h"
#include "core/grammar/expression/interval_eval.h"
#include "core/scene/call/probe.h"
#include "core/scene/motion/range.h"
#include "core/scene/table/shape.h"

Sweep sweep_of_matrix(const Affine *matrix) {
    Vec3 shift = vec_sub(affine_point(matrix, BOX_UNIT_CENTER), BOX_UNIT_CENTER);
    Sweep sweep = {.stretch = shape_stretch(matrix), .travel = vec_length(shift)};
    for (int i = 0; i < 3; i++) {
        sweep.shift[i] = interval_of(vec_get(shift, i));
        for (int j = 0; j < 3; j++)
            sweep.linear[i][j] = interval_of(vec_get(matrix->axis[j], i));
    }
    return sweep;
}

Sweep sweep_of_ball(double travel, double stretch) {
    Sweep sweep = {.stretch = stretch, .travel = travel};
    for (int i = 0; i < 9; i++) {
        sweep.shift[i / 3] = (Interval){-travel, travel};
        sweep.linear[i / 3][i % 3] = (Interval){-stretch, stretch};
    }
    return sweep;
}

Sweep sweep_join(const Sweep *one, const Sweep *other) {
    Sweep sweep = {.stretch = greater(one->stretch, other->stretch),
                   .travel = greater(one->travel, other->travel)};
    for (int i = 0; i < 3; i++) {
        sweep.shift[i] = interval_join(one->shift[i], other->shift[i]);
        for (int j = 0; j < 3; j++)
            sweep.linear[i][j] = interval_join(one->linear[i][j], other->linear[i][j]);
    }
    return sweep;
}

static Sweep standstill(void) {
    return (Sweep){.linear = {{{1, 1}}, {[1] = {1, 1}}, {[2] = {1, 1}}}, .stretch = 1};
}

static double longest(const Interval vector[3]) {
    return vec_length(
        (Vec3){interval_size(vector[0]), interval_size(vector[1]), interval_size(vector[2])});
}

// Intervals widen with every turn, which the bounds on length hold back.
Sweep sweep_compose(const Sweep *outer, const Sweep *inner) {
    Sweep result = {.stretch = outer->stretch * inner->stretch,
                    .travel = outer->travel + outer->stretch * inner->travel};
    for (int i = 0; i < 3; i++) {
        Interval moved = {0, 0};
        for (int j = 0; j < 3; j++) {
            Interval sum = {0, 0};
            for (int k = 0; k < 3; k++)
                sum =
                    interval_add(sum, interval_multiply(outer->linear[i][k], inner->linear[k][j]));
            result.linear[i][j] = interval_within(sum, result.stretch * (1 + 1e-7));
            moved = interval_add(moved, interval_multiply(outer->linear[i][j], inner->shift[j]));
        }
        moved = interval_within(moved, outer->stretch * inner->travel * (1 + 1e-7));
        result.shift[i] =
            interval_within(interval_add(outer->shift[i], moved), result.travel * (1 + 1e-7));
    }
    result.travel = lesser(longest(result.shift), result.travel);
    return result;
}

static Sweep sweep_matrix(const Interval *entries) {
    Sweep sweep = standstill();
    Affine middle = {0};
    double spread = 0;
    for (int entry = 8; entry >= 0; entry--) {
        Interval x = sweep.linear[entry / 3][entry % 3] = entries[entry];
        Vec3 *axis = &middle.axis[entry % 3];
        *axis = vec_add(*axis, vec_along(entry / 3, (x.low + x.high) / 2));
        spread = hypot(spread, (x.high - x.low) / 2);
    }
    sweep.stretch = shape_stretch(&middle) + spread;
    return sweep;
}

static Interval apply(ExprOp op, Interval x, Interval y) {
    return interval_apply(op, x, y, interval_of(0));
}

static Sweep sweep_reflection(const Interval *normal) {
    Interval square = {0, 0};
    for (int i = 0; i < 3; i++)
        square = interval_add(square, apply(EXPR_POWER, normal[i], interval_of(2)));
    Sweep sweep = standstill();
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            Interval product = interval_multiply(normal[i], normal[j]);
            Interval share = interval_within(apply(EXPR_DIVIDE, product, square), 1);
            sweep.linear[i][j] = interval_add(sweep.linear[i][j], interval_scale(share, -2));
            sweep.shift[i] = interval_add(sweep.shift[i], interval_scale(share, -1));
        }
    }
    sweep.travel = square.low > 0 ? sqrt(3) : INFINITY;
    return sweep;
}

// operator_matrix(), on intervals.
static Sweep sweep_operator(const Operator *op, const Interval *values) {
    if (op->kind == OP_MATRIX || op->kind == OP_REFLECT)
        return op->kind == OP_MATRIX ? sweep_matrix(values) : sweep_reflection(values);
    Sweep sweep = standstill();
    if (op->kind == OP_MOVE) {
        sweep.shift[op->axis] = values[0];
        sweep.travel = interval_size(values[0]);
    } else if (op->kind == OP_ROTATE) {
        int u = (op->axis + 1) % 3;
        int v = (op->axis + 2) % 3;
        Interval angle = interval_scale(values[0], M_PI / 180);
        sweep.linear[u][u] = sweep.linear[v][v] = apply(EXPR_COS, angle, interval_of(0));
        sweep.linear[v][u] = apply(EXPR_SIN, angle, interval_of(0));
        sweep.linear[u][v] = interval_scale(sweep.linear[v][u], -1);
    } else {
        for (int i = 0; i < 3; i++) {
            sweep.linear[i][i] = values[op->operand_count == 3 ? i : 0];
            sweep.stretch = greater(i ? sweep.stretch : 0, interval_size(sweep.linear[i][i]));
        }
    }
    return sweep;
}

static bool fits_floats(const Grammar *grammar, const Operand *operand, const Interval *variables) {
    return !interval_failed(interval_evaluate(grammar->steps + operand->first_step,
                                              operand->step_count, variables, operand->uses != 0));
}

bool sweep_fits_floats(const Motions *motions, double time) {
    Interval variables[VARIABLES] = {[VARIABLE_TIME] = interval_of(time)};
    for (int i = VARIABLE_RAND; i < VARIABLES; i++)
        variables[i] = (Interval){0.001, 0.999};
    FOR_EACH_OF (const MotionStep, step, motions->steps, 0, motions->step_count) {
        const Operator *op =
            step->kind == MOTION_OPERATOR ? &step->grammar->operators[step->index] : NULL;
        for (uint32_t i = 0; op && i < op->operand_count; i++)
            if (!fits_floats(step->grammar, &step->grammar->operands[op->first_operand + i],
                             variables))
                return false;
    }
    return true;
}

void sweeper_finish(Sweeper *sweeper) {
    hmfree(sweeper->ranges);
    arrfree(sweeper->positions);
}

static Interval sweep_operand(Sweeper *sweeper, const Motion *motion, uint32_t index) {
    const Operand *operand = &motion->grammar->operands[index];
    Interval variables[VARIABLES];
    site_variables(motion->site, motion->varies ? USES_NODE : 0, variables);
    variables[VARIABLE_TIME] = sweeper->time;
    if (!motion->varies)
        return operand_interval(motion->grammar, operand, variables);
    for (int i = 0; i < 3 && operand->uses & USES_POSITION; i++) {
        Box box = sweeper->positions[motion - sweeper->motions->records];
        variables[VARIABLE_POSITION + i] = (Interval){vec_get(box.low, i), vec_get(box.high, i)};
    }
    if (!(operand->uses & USES_LEVEL))
        variables[VARIABLE_LEVEL] = interval_of(0);
    uint64_t key = digest_add(DIGEST_START ^ (uintptr_t)operand, variables, sizeof variables);
    if (hmgeti(sweeper->ranges, key) < 0)
        hmput(sweeper->ranges, key, operand_range(motion->grammar, operand, variables));
    return hmget(sweeper->ranges, key);
}

// The colour of a motion that varies has no steps.
static bool color_has_values(Sweeper *sweeper, const Motion *motion) {
    const Grammar *grammar = motion->grammar;
    const Statement *call = motion_statement(motion);
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            if (!operator_is_geometric(op) && op->uses &&
                interval_failed(sweep_operand(sweeper, motion, op->first_operand)))
                return false;
    return true;
}

static bool apply_operator(Sweeper *sweeper, const Motion *motion, const Operator *op,
                           Sweep *sweep) {
    Interval values[OPERATOR_MAX_OPERANDS] = {{0}};
    for (uint32_t i = 0; i < op->operand_count; i++) {
        values[i] = sweep_operand(sweeper, motion, op->first_operand + i);
        if (interval_failed(values[i]))
            return false;
    }
    if (!operator_is_geometric(op))
        return true;
    Sweep by = sweep_operator(op, values);
    *sweep = sweep_compose(sweep, &by);
    return isfinite(by.stretch + by.travel);
}

static Sweep repeat(Sweep product, Sweep power, uint32_t count) {
    for (; count; count /= 2) {
        if (count % 2)
            product = sweep_compose(&product, &power);
        if (count > 1)
            power = sweep_compose(&power, &power);
    }
    return product;
}

bool sweep_motion(Sweeper *sweeper, const Motion *motion, Sweep *sweep) {
    const Motions *motions = sweeper->motions;
    if (motion->varies && !color_has_values(sweeper, motion))
        return false;
    Sweep saved = *sweep = sweep_of_matrix(&motion->before);
    uint32_t count = 1;
    for (uint32_t i = 0; i < motion->step_count; i++) {
        MotionStep step = motions->steps[motion->first_step + i];
        if (step.kind == MOTION_BEGIN) {
            saved = *sweep;
            *sweep = standstill();
            count = motion->repetitions[step.index];
        } else if (step.kind == MOTION_REPEAT) {
            *sweep = repeat(saved, *sweep, count);
        } else if (step.kind == MOTION_MATRIX) {
            Sweep by = sweep_of_matrix(&motions->matrices[step.index]);
            if (!isfinite(by.stretch + by.travel))
                return false;
            *sweep = sweep_compose(sweep, &by);
        } else if (!apply_operator(sweeper, motion, &step.grammar->operators[step.index], sweep)) {
            return false;
        }
    }
    if (motion->after) {
        Sweep after = sweep_of_matrix(&motions->matrices[motion->after]);
        *sweep = sweep_compose(sweep, &after);
    }
    return sweep->stretch + sweep->travel < SHAPE_MAX_COORDINATE;
}

Box sweep_point(const Sweep *sweep, Vec3 point) {
    Vec3 offset = vec_sub(point, BOX_UNIT_CENTER);
    Interval image[3];
    for (int i = 0; i < 3; i++) {
        Interval turned = {0, 0};
        for (int j = 0; j < 3; j++)
            turned = interval_add(turned, interval_scale(sweep->linear[i][j], vec_get(offset, j)));
        turned = interval_within(turned, sweep->stretch * vec_length(offset) * (1 + 1e-7));
        image[i] = interval_add(interval_add(turned, sweep->shift[i]), interval_of(0.5));
    }
    return (Box){{image[0].low, image[1].low, image[2].low},
                 {image[0].high, image[1].high, image[2].high}};
}
