// The operations of the expression language. The parser, the bytecode and every evaluator are made
// from this table, which compiles as C and as GLSL.
//
// To add NAME, add its row, and one line of arithmetic for each type of number:
//   DOUBLE_NAME     core/grammar/expression/expr.c
//   INTERVAL_NAME   core/grammar/expression/interval_eval.c
//   PRECISE_NAME    core/view/zoom/precise_call.c
//   FLOAT_NAME      shaders/lib/arithmetic.glsl
// Each evaluator fails to compile without its line, and a test fails until
// tests/unit/grammar/cases.h has a value for it.
#pragma once

// Each row has a name, a spelling, an arity, a Precedence and traits; see expr.h.
// clang-format off
#define EXPR_OPERATIONS(X) \
    X(ADD,      +,      2, SUM,      0) \
    X(SUBTRACT, -,      2, SUM,      0) \
    X(MULTIPLY, *,      2, PRODUCT,  0) \
    X(DIVIDE,   /,      2, PRODUCT,  0) \
    X(POWER,    ^,      2, POWER,    0) \
    X(NEGATE,   -,      1, PREFIX,   0) \
    X(LESS,     <,      2, ORDER,    DISCONTINUOUS) \
    X(AT_MOST,  <=,     2, ORDER,    DISCONTINUOUS) \
    X(GREATER,  >,      2, ORDER,    DISCONTINUOUS) \
    X(AT_LEAST, >=,     2, ORDER,    DISCONTINUOUS) \
    X(EQUAL,    ==,     2, EQUALITY, DISCONTINUOUS) \
    X(UNEQUAL,  !=,     2, EQUALITY, DISCONTINUOUS) \
    X(AND,      &&,     2, AND,      DISCONTINUOUS) \
    X(OR,       ||,     2, OR,       DISCONTINUOUS) \
    X(NOT,      !,      1, PREFIX,   DISCONTINUOUS) \
    X(SIN,      sin,    1, FUNCTION, TAKES_ANGLE) \
    X(COS,      cos,    1, FUNCTION, TAKES_ANGLE) \
    X(ABS,      abs,    1, FUNCTION, 0) \
    X(SQRT,     sqrt,   1, FUNCTION, 0) \
    X(MIN,      min,    2, FUNCTION, 0) \
    X(MAX,      max,    2, FUNCTION, 0) \
    X(TAN,      tan,    1, FUNCTION, TAKES_ANGLE) \
    X(ASIN,     asin,   1, FUNCTION, GIVES_ANGLE) \
    X(ACOS,     acos,   1, FUNCTION, GIVES_ANGLE) \
    X(ATAN,     atan,   1, FUNCTION, GIVES_ANGLE) \
    X(ATAN2,    atan2,  2, FUNCTION, GIVES_ANGLE | DISCONTINUOUS) \
    X(FLOOR,    floor,  1, FUNCTION, DISCONTINUOUS) \
    X(CEIL,     ceil,   1, FUNCTION, DISCONTINUOUS) \
    X(ROUND,    round,  1, FUNCTION, DISCONTINUOUS) \
    X(EXP,      exp,    1, FUNCTION, 0) \
    X(LOG,      log,    1, FUNCTION, 0) \
    X(MOD,      mod,    2, FUNCTION, DISCONTINUOUS) \
    X(NOISE,    noise,  3, FUNCTION, TAKES_FEWER)
// clang-format on
