#include "core/grammar/expression/expr.h"

#include <math.h>
#include <stddef.h>

static double pushed(const ExprStep *step, const ExprInput *input) {
    if (step->op == EXPR_TIME)
        return input->time;
    return step->op == EXPR_RAND ? input->rand[step->index] : step->value;
}

static double unary(ExprOp op, double a) {
    switch (op) {
    case EXPR_NEGATE:
        return -a;
    case EXPR_SIN:
        return sin(a);
    case EXPR_COS:
        return cos(a);
    case EXPR_ABS:
        return fabs(a);
    default:
        return sqrt(a);
    }
}

static double binary(ExprOp op, double a, double b) {
    switch (op) {
    case EXPR_ADD:
        return a + b;
    case EXPR_SUBTRACT:
        return a - b;
    case EXPR_MULTIPLY:
        return a * b;
    case EXPR_DIVIDE:
        return a / b;
    case EXPR_POWER:
        return pow(a, b);
    case EXPR_MIN:
        return fmin(a, b);
    default:
        return fmax(a, b);
    }
}

static const char *fault(ExprOp op, double last_operand, double result) {
    if (op == EXPR_DIVIDE && last_operand == 0)
        return "division by zero";
    if (op == EXPR_SQRT)
        return "the square root of a negative value is not a number";
    return isnan(result) ? "the result is not a number" : "the result is not finite";
}

const char *expr_evaluate(const ExprStep *steps, uint32_t count, const ExprInput *input,
                          double *value) {
    double stack[EXPR_MAX_STACK + 1] = {0};
    double *top = stack;
    for (const ExprStep *step = steps; step < steps + count; step++) {
        double last = *top;
        if (step->op < EXPR_NEGATE) {
            *++top = pushed(step, input);
        } else if (step->op < EXPR_ADD) {
            *top = unary(step->op, last);
        } else if (top > stack) {
            top--;
            *top = binary(step->op, *top, last);
        }
        if (!isfinite(*top))
            return fault(step->op, last, *top);
    }
    *value = *top;
    return NULL;
}
