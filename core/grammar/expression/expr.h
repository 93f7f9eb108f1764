// Operands as postfix programs. A plain number is a program of one step, and 1/3 one of three.
#pragma once

#include <stdint.h>

enum { EXPR_MAX_STACK = 16, EXPR_MAX_STEPS = 256, EXPR_RANDS = 4 };

typedef enum {
    // These push a value.
    EXPR_NUMBER,
    EXPR_PI,
    EXPR_TIME,
    EXPR_RAND,
    // These replace the top value. Angles are in radians.
    EXPR_NEGATE,
    EXPR_SIN,
    EXPR_COS,
    EXPR_ABS,
    EXPR_SQRT,
    // These pop b, then a, and push `a op b`. EXPR_POWER is C's pow().
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_POWER,
    EXPR_MIN,
    EXPR_MAX,
} ExprOp;

typedef struct {
    ExprOp op;
    // EXPR_NUMBER: where its decimal text starts in the grammar's `texts`.
    // EXPR_RAND: which of the call's numbers, 0 for `rand`, 1 for `rand2` and so on.
    uint32_t index;
    double value; // EXPR_NUMBER and EXPR_PI
} ExprStep;

// What a value depends on; 0 for a constant.
enum { USES_TIME = 1, USES_RAND = 2 };

typedef struct {
    double time;             // seconds
    double rand[EXPR_RANDS]; // each from 0 up to 1
} ExprInput;

// Returns NULL, or the cause of a failure, such as "division by zero".
const char *expr_evaluate(const ExprStep *steps, uint32_t count, const ExprInput *input,
                          double *value);
