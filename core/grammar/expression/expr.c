#include "core/grammar/expression/expr.h"

#include <math.h>

#include "core/grammar/expression/noise.h"

#define INFO(name, spelling, arity, precedence, traits)                                            \
    {#spelling, arity, PRECEDENCE_##precedence, traits},
const ExprOpInfo EXPR_OPS[EXPR_VARIABLE + 1] = {EXPR_OPERATIONS(INFO)};

// Rounding must not take the result outside the range from 0 to y.
static double modulo(double x, double y) {
    double rest = x - y * floor(x / y);
    return rest / y < 0 || rest / y > 1 ? 0 : rest;
}

#define DOUBLE_ADD (x + y)
#define DOUBLE_SUBTRACT (x - y)
#define DOUBLE_MULTIPLY (x * y)
#define DOUBLE_DIVIDE (x / y)
#define DOUBLE_POWER pow(x, y)
#define DOUBLE_NEGATE (-x)
#define DOUBLE_LESS (x < y)
#define DOUBLE_AT_MOST (x <= y)
#define DOUBLE_GREATER (x > y)
#define DOUBLE_AT_LEAST (x >= y)
#define DOUBLE_EQUAL (x == y)
#define DOUBLE_UNEQUAL (x != y)
#define DOUBLE_AND (x != 0 && y != 0)
#define DOUBLE_OR (x != 0 || y != 0)
#define DOUBLE_NOT (x == 0)
#define DOUBLE_SIN sin(x)
#define DOUBLE_COS cos(x)
#define DOUBLE_ABS fabs(x)
#define DOUBLE_SQRT sqrt(x)
#define DOUBLE_MIN fmin(x, y)
#define DOUBLE_MAX fmax(x, y)
#define DOUBLE_TAN tan(x)
#define DOUBLE_ASIN asin(x)
#define DOUBLE_ACOS acos(x)
#define DOUBLE_ATAN atan(x)
#define DOUBLE_ATAN2 atan2(x + 0.0, y + 0.0) // the sums turn -0 into 0
#define DOUBLE_FLOOR floor(x)
#define DOUBLE_CEIL ceil(x)
#define DOUBLE_ROUND round(x)
#define DOUBLE_EXP exp(x)
#define DOUBLE_LOG log(x)
#define DOUBLE_MOD modulo(x, y)
#define DOUBLE_NOISE noise_at(x, y, z)

#define CASE(name, ...)                                                                            \
    case EXPR_##name:                                                                              \
        return DOUBLE_##name;

double expr_apply(ExprOp op, double x, double y, double z) {
    switch (op) {
        EXPR_OPERATIONS(CASE)
    default:
        return NAN;
    }
}

static const char *explain(ExprOp op, double y, double result) {
    if ((op == EXPR_DIVIDE || op == EXPR_MOD) && y == 0)
        return "division by zero";
    if (op == EXPR_SQRT)
        return "the square root of a negative value is not a number";
    if (op == EXPR_LOG)
        return "log needs a value above 0";
    if (op == EXPR_ASIN || op == EXPR_ACOS)
        return "asin and acos need a value from -1 to 1";
    return isnan(result) ? "the result is not a number" : "the result is not finite";
}

const char *expr_run(const ExprStep *steps, uint32_t count, const double *variables,
                     const ExprHost *host, double *value) {
    double stack[EXPR_MAX_STACK + 2] = {0};
    const char *fault = NULL;
    int spoilt = 0; // the entry that the fault has flowed into
    int top = -1;
    for (const ExprStep *step = steps; step < steps + count; step++) {
        if (step->op >= EXPR_SKIP) {
            step += step->op == EXPR_SKIP || stack[top--] == 0 ? step->index : 0;
            continue;
        }
        int arity = step->op == EXPR_CALL ? (int)step->value : EXPR_OPS[step->op].arity;
        top += 1 - arity;
        double x = stack[top];
        double y = stack[top + 1];
        const char *refusal = NULL;
        stack[top] = step->op == EXPR_VARIABLE ? variables[step->index]
                     : step->op == EXPR_CALL
                         ? host->call(host->context, step->index, &stack[top], arity, &refusal)
                     : step->op >= EXPR_NUMBER ? step->value
                                               : expr_apply(step->op, x, y, stack[top + 2]);
        if (spoilt > top && expr_short_circuits(step->op, x))
            fault = NULL;
        if (!fault || spoilt > top)
            spoilt = top;
        if (!fault)
            fault = refusal || isfinite(stack[top]) ? refusal : explain(step->op, y, stack[top]);
    }
    *value = stack[0];
    return fault;
}

bool expr_is_discontinuous(const ExprStep *steps, uint32_t count) {
    int traits = 0;
    for (uint32_t i = 0; i < count; i++)
        traits |= EXPR_OPS[steps[i].op].traits;
    return traits & DISCONTINUOUS;
}
