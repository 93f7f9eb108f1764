// Expressions as bytecode for a stack machine, and their values in doubles. A plain number is a
// program of one step, and 1/3 one of three.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/grammar/expression/operations.h"

enum { EXPR_MAX_STACK = 16, EXPR_MAX_STEPS = 256 };

// An operation pops its arguments x, y and z, as many as it takes, and pushes its result. Angles
// are in radians. Any value but 0 is true, and a test gives 1 or 0.
#define EXPR_ENUMERATOR(name, ...) EXPR_##name,
typedef enum {
    EXPR_OPERATIONS(EXPR_ENUMERATOR)
    // These only push.
    EXPR_NUMBER,
    EXPR_PI,
    EXPR_VARIABLE,
    // These come only from a parser with a scope, and only expr_run() takes them.
    EXPR_CALL,        // pops `value` arguments, and pushes what the host's function `index` gives
    EXPR_SKIP,        // leaves out the next `index` steps
    EXPR_SKIP_UNLESS, // the same, if the value that it pops is 0
} ExprOp;
enum { EXPR_OPERATION_COUNT = EXPR_NUMBER };

// From the loosest to the tightest, as in C.
typedef enum {
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_PREFIX,
    PRECEDENCE_POWER,    // -2^2 is -4, and 2^3^2 is 2^9
    PRECEDENCE_FUNCTION, // written name(x, y)
} Precedence;

// With DISCONTINUOUS, the least rounding of an argument may change the result by a whole step.
// With TAKES_FEWER, all but the first may be left out, and are then 0.
enum { TAKES_ANGLE = 1, GIVES_ANGLE = 2, DISCONTINUOUS = 4, TAKES_FEWER = 8 };

typedef struct {
    const char *spelling;
    int arity;
    Precedence precedence;
    int traits;
} ExprOpInfo;
extern const ExprOpInfo EXPR_OPS[EXPR_VARIABLE + 1]; // zeroed for those that only push

typedef struct {
    ExprOp op;
    uint32_t index; // EXPR_VARIABLE: which. EXPR_NUMBER: where its decimal text is kept
    double value;   // EXPR_NUMBER and EXPR_PI
} ExprStep;

double expr_apply(ExprOp op, double x, double y, double z); // ignores those that it does not take

// Whether x alone settles the result, so that a failure in y does not count, as in C.
static inline bool expr_short_circuits(ExprOp op, double x) {
    return x == 0 ? op == EXPR_AND : op == EXPR_OR;
}

bool expr_is_discontinuous(const ExprStep *steps, uint32_t count);

typedef struct {
    // Gives the function's value, and sets `*fault` if it has none.
    double (*call)(void *context, uint32_t function, const double *arguments, int count,
                   const char **fault);
    void *context;
} ExprHost;

// Returns NULL, or the cause of the first failure, such as "division by zero". The value is then
// what infinities and NaNs make of it.
const char *expr_run(const ExprStep *steps, uint32_t count, const double *variables,
                     const ExprHost *host, double *value);

static inline const char *expr_evaluate(const ExprStep *steps, uint32_t count,
                                        const double *variables, double *value) {
    return expr_run(steps, count, variables, NULL, value);
}
