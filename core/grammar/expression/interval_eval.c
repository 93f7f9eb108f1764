#include "core/grammar/expression/interval_eval.h"

#include "core/grammar/expression/noise.h"

static const double FLOAT_ERROR = 1e-6, FLOAT_RANGE = 1e37;

static bool is_point(Interval x) {
    return x.low == x.high;
}

static bool holds_zero(Interval x) {
    return x.low <= 0 && x.high >= 0;
}

// For an operation that only rises or only falls with each argument.
static Interval corners(ExprOp op, Interval x, Interval y) {
    Interval all = {INFINITY, -INFINITY};
    for (int i = 0; i < (is_point(y) ? 2 : 4); i++) {
        double corner = expr_apply(op, i % 2 ? x.high : x.low, i / 2 ? y.high : y.low, 0);
        all = (Interval){lesser(corner, all.low), greater(corner, all.high)}; // skips inf / inf
    }
    return all;
}

static Interval magnitude(Interval x) {
    return (Interval){greater(0, greater(x.low, -x.high)), interval_size(x)};
}

static Interval power(Interval x, Interval y) {
    bool whole = is_point(y) && y.low == floor(y.low);
    if ((x.low < 0 && !whole) || (y.low < 0 && holds_zero(x)))
        return INTERVAL_FAILED;
    return corners(EXPR_POWER, whole && fmod(y.low, 2) == 0 ? magnitude(x) : x, y);
}

// A sine or a cosine, which is 1 at `phase`.
static Interval wave(ExprOp op, Interval x, double phase) {
    if (!(x.high - x.low < 2 * M_PI))
        return (Interval){-1, 1};
    double crest = phase + 2 * M_PI * ceil((x.low - phase) / (2 * M_PI));
    double trough = crest - M_PI >= x.low ? crest - M_PI : crest + M_PI;
    Interval ends = corners(op, x, interval_of(0));
    return (Interval){trough <= x.high ? -1 : ends.low, crest <= x.high ? 1 : ends.high};
}

// Within less than a period, only a pole can make it fall.
static Interval tangent(Interval x) {
    Interval ends = {tan(x.low), tan(x.high)};
    return x.high - x.low < 3 && ends.low <= ends.high ? ends : (Interval){-INFINITY, INFINITY};
}

static Interval modulo(Interval x, Interval y) {
    Interval ratio = corners(EXPR_DIVIDE, x, y);
    Interval all = {lesser(y.low, 0), greater(y.high, 0)};
    if (floor(ratio.low) != floor(ratio.high))
        return all;
    Interval rest = interval_add(x, interval_scale(y, -floor(ratio.low)));
    return (Interval){greater(rest.low, all.low), lesser(rest.high, all.high)};
}

// These may assume that no argument has failed, and that some argument is not a single number.
#define MONOTONIC corners(op, x, y)
#define ONLY_IF(safe, result) ((safe) ? (result) : INTERVAL_FAILED)
#define TRUTH(always, ever) ((Interval){always, ever})

#define INTERVAL_ADD interval_add(x, y)
#define INTERVAL_SUBTRACT interval_add(x, interval_scale(y, -1))
#define INTERVAL_MULTIPLY interval_multiply(x, y)
#define INTERVAL_DIVIDE ONLY_IF(!holds_zero(y), MONOTONIC)
#define INTERVAL_POWER power(x, y)
#define INTERVAL_NEGATE MONOTONIC
#define INTERVAL_LESS MONOTONIC
#define INTERVAL_AT_MOST MONOTONIC
#define INTERVAL_GREATER MONOTONIC
#define INTERVAL_AT_LEAST MONOTONIC
#define INTERVAL_EQUAL TRUTH(false, x.low <= y.high && y.low <= x.high)
#define INTERVAL_UNEQUAL TRUTH(x.low > y.high || y.low > x.high, true)
#define INTERVAL_AND corners(op, magnitude(x), magnitude(y))
#define INTERVAL_OR corners(op, magnitude(x), magnitude(y))
#define INTERVAL_NOT TRUTH(false, holds_zero(x))
#define INTERVAL_SIN wave(op, x, M_PI / 2)
#define INTERVAL_COS wave(op, x, 0)
#define INTERVAL_ABS magnitude(x)
#define INTERVAL_SQRT ONLY_IF(x.low >= 0, MONOTONIC)
#define INTERVAL_MIN MONOTONIC
#define INTERVAL_MAX MONOTONIC
#define INTERVAL_TAN tangent(x)
#define INTERVAL_ASIN ONLY_IF(interval_size(x) <= 1, MONOTONIC)
#define INTERVAL_ACOS ONLY_IF(interval_size(x) <= 1, MONOTONIC)
#define INTERVAL_ATAN MONOTONIC
#define INTERVAL_ATAN2 (holds_zero(x) && y.low <= 0 ? (Interval){-M_PI, M_PI} : MONOTONIC) // +-pi
#define INTERVAL_FLOOR MONOTONIC
#define INTERVAL_CEIL MONOTONIC
#define INTERVAL_ROUND MONOTONIC
#define INTERVAL_EXP MONOTONIC
#define INTERVAL_LOG ONLY_IF(x.low > 0, MONOTONIC)
#define INTERVAL_MOD ONLY_IF(!holds_zero(y), modulo(x, y))
#define INTERVAL_NOISE noise_within(x, y, z)

#define CASE(name, ...)                                                                            \
    case EXPR_##name:                                                                              \
        return INTERVAL_##name;

Interval interval_apply(ExprOp op, Interval x, Interval y, Interval z) {
    if (is_point(x) && ((is_point(y) && is_point(z)) || expr_short_circuits(op, x.low))) {
        double value = expr_apply(op, x.low, y.low, z.low);
        return ONLY_IF(isfinite(value), interval_of(value));
    }
    if (interval_failed(x) || interval_failed(y) || interval_failed(z))
        return INTERVAL_FAILED;
    switch (op) {
        EXPR_OPERATIONS(CASE) // NOLINT(bugprone-branch-clone)
    default:
        return INTERVAL_FAILED;
    }
}

// Widens a step's result by what floats may round away, which matters only ahead of a jump. Fails
// outside their range.
static Interval as_floats(ExprOp op, Interval x, bool jumps) {
    double size = interval_size(x);
    bool exact = (float)x.low == x.low && (float)x.high == x.high &&
                 (EXPR_OPS[op].arity == 0 || EXPR_OPS[op].traits & DISCONTINUOUS);
    double slack = jumps && !exact ? FLOAT_ERROR * size : 0;
    return ONLY_IF(size == 0 || (size > 1 / FLOAT_RANGE && size < FLOAT_RANGE),
                   ((Interval){x.low - slack, x.high + slack}));
}

// Whether the two values before a product are the same expression, which starts at `first`.
static bool is_square(const ExprStep *first, const ExprStep *second, const ExprStep *product) {
    bool same = product->op == EXPR_MULTIPLY && second - first == product - second;
    for (; same && second < product; first++, second++)
        same = first->op == second->op && first->value == second->value &&
               (first->op != EXPR_VARIABLE || first->index == second->index);
    return same;
}

Interval interval_evaluate(const ExprStep *steps, uint32_t count, const Interval *variables,
                           bool in_floats) {
    Interval stack[EXPR_MAX_STACK + 1] = {{0}};
    Interval *top = stack;
    ptrdiff_t starts[EXPR_MAX_STACK + 1] = {0}; // the first step of each entry's expression
    bool endless = false; // until a variable is, an infinite end is an overflow
    bool jumps = in_floats && expr_is_discontinuous(steps, count);
    for (const ExprStep *step = steps; step < steps + count; step++) {
        int arity = EXPR_OPS[step->op].arity;
        top += 1 - arity;
        if (arity == 2 &&
            is_square(steps + starts[top - stack], steps + starts[top - stack + 1], step) &&
            !interval_failed(*top))
            top[0] = top[1] = magnitude(*top);
        if (arity == 0) {
            starts[top - stack] = step - steps;
            *top = step->op == EXPR_VARIABLE ? variables[step->index] : interval_of(step->value);
            endless |= isinf(interval_size(*top)) != 0;
        } else {
            *top = interval_apply(step->op, *top, arity > 1 ? top[1] : interval_of(0),
                                  arity > 2 ? top[2] : interval_of(0));
            *top = ONLY_IF(endless || isfinite(interval_size(*top)), *top);
        }
        *top = in_floats ? as_floats(step->op, *top, jumps) : *top;
    }
    return *top;
}
