#include "core/view/zoom/precise_call.h"

#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

typedef struct {
    const Grammar *grammar;
    ExprInput input;
    mpfr_prec_t bits;
} Reader;

// x - y * quotient.
static void subtract_multiple(mpfr_ptr x, mpfr_ptr y, double quotient) {
    mpfr_mul_d(y, y, quotient, MPFR_RNDN);
    mpfr_sub(x, x, y, MPFR_RNDN);
}

static void take_sign(mpfr_ptr x, double of) {
    mpfr_abs(x, x, MPFR_RNDN);
    mpfr_mul_si(x, x, (of > 0) - (of < 0), MPFR_RNDN);
}

// Each replaces x. Which side of a jump a value lies on is left to doubles, as it is in the table:
// in more digits, the time 0.3 would be less than 0.3.
#define UNARY(function) function(x, x, MPFR_RNDN)
#define BINARY(function) function(x, x, y, MPFR_RNDN)
#define AS_IN_DOUBLES mpfr_set_d(x, rough, MPFR_RNDN)

#define PRECISE_ADD BINARY(mpfr_add)
#define PRECISE_SUBTRACT BINARY(mpfr_sub)
#define PRECISE_MULTIPLY BINARY(mpfr_mul)
#define PRECISE_DIVIDE BINARY(mpfr_div)
#define PRECISE_POWER BINARY(mpfr_pow)
#define PRECISE_NEGATE UNARY(mpfr_neg)
#define PRECISE_LESS AS_IN_DOUBLES
#define PRECISE_AT_MOST AS_IN_DOUBLES
#define PRECISE_GREATER AS_IN_DOUBLES
#define PRECISE_AT_LEAST AS_IN_DOUBLES
#define PRECISE_EQUAL AS_IN_DOUBLES
#define PRECISE_UNEQUAL AS_IN_DOUBLES
#define PRECISE_AND AS_IN_DOUBLES
#define PRECISE_OR AS_IN_DOUBLES
#define PRECISE_NOT AS_IN_DOUBLES
#define PRECISE_SIN UNARY(mpfr_sin)
#define PRECISE_COS UNARY(mpfr_cos)
#define PRECISE_ABS UNARY(mpfr_abs)
#define PRECISE_SQRT UNARY(mpfr_sqrt)
#define PRECISE_MIN BINARY(mpfr_min)
#define PRECISE_MAX BINARY(mpfr_max)
#define PRECISE_TAN UNARY(mpfr_tan)
#define PRECISE_ASIN UNARY(mpfr_asin)
#define PRECISE_ACOS UNARY(mpfr_acos)
#define PRECISE_ATAN UNARY(mpfr_atan)
#define PRECISE_ATAN2 (BINARY(mpfr_atan2), take_sign(x, rough))
#define PRECISE_FLOOR AS_IN_DOUBLES
#define PRECISE_CEIL AS_IN_DOUBLES
#define PRECISE_ROUND AS_IN_DOUBLES
#define PRECISE_EXP UNARY(mpfr_exp)
#define PRECISE_LOG UNARY(mpfr_log)
#define PRECISE_MOD subtract_multiple(x, y, floor(rough_x / rough_y))
#define PRECISE_NOISE AS_IN_DOUBLES

#define CASE(name, ...)                                                                            \
    case EXPR_##name:                                                                              \
        PRECISE_##name;                                                                            \
        break;

// Evaluates the expression that ends just before `*end` into x, and moves `*end` to its start.
// Returns its value in doubles.
static double evaluate(const Reader *reader, const ExprStep **end, mpfr_ptr x) {
    const ExprStep *step = --*end;
    if (step->op == EXPR_VARIABLE) {
        mpfr_set_d(x, reader->input.variables[step->index], MPFR_RNDN);
        return reader->input.variables[step->index];
    }
    if (step->op == EXPR_NUMBER && step->index == EXPR_NO_DIGITS) {
        mpfr_set_d(x, step->value, MPFR_RNDN);
        return step->value;
    }
    if (step->op >= EXPR_NUMBER) {
        step->op == EXPR_PI
            ? mpfr_const_pi(x, MPFR_RNDN)
            : mpfr_strtofr(x, reader->grammar->texts + step->index, NULL, 10, MPFR_RNDN);
        return step->value;
    }
    mpfr_t y;
    mpfr_init2(y, reader->bits);
    double rough_z = EXPR_OPS[step->op].arity > 2 ? evaluate(reader, end, y) : 0;
    double rough_y = EXPR_OPS[step->op].arity > 1 ? evaluate(reader, end, y) : 0;
    double rough_x = evaluate(reader, end, x);
    double rough = expr_apply(step->op, rough_x, rough_y, rough_z);
    switch (step->op) {
        EXPR_OPERATIONS(CASE) // NOLINT(bugprone-branch-clone)
    default:
        break;
    }
    if (!mpfr_number_p(x)) // doubles may round onto the edge of a domain
        AS_IN_DOUBLES;
    mpfr_clear(y);
    return rough;
}

static void read_operand(const Reader *reader, const Operator *op, int index, mpfr_ptr value) {
    const Operand *operand = &reader->grammar->operands[op->first_operand + (uint32_t)index];
    const ExprStep *end = &reader->grammar->steps[operand->first_step + operand->step_count];
    evaluate(reader, &end, value);
}

static void read_rotation(const Reader *reader, const Operator *op, Precise *matrix) {
    int u = (op->axis + 1) % 3;
    int v = (op->axis + 2) % 3;
    mpfr_ptr degrees = matrix->column[u][v];
    read_operand(reader, op, 0, degrees);
    mpfr_cosu(matrix->column[u][u], degrees, 360, MPFR_RNDN);
    mpfr_sinu(matrix->column[u][v], degrees, 360, MPFR_RNDN);
    mpfr_set(matrix->column[v][v], matrix->column[u][u], MPFR_RNDN);
    mpfr_neg(matrix->column[v][u], matrix->column[u][v], MPFR_RNDN);
}

static void read_reflection(const Reader *reader, const Operator *op, Precise *matrix) {
    mpfr_t *normal = matrix->column[3]; // borrowed, and then cleared
    mpfr_t scale;
    mpfr_init2(scale, reader->bits);
    mpfr_set_zero(scale, 1);
    for (int i = 0; i < 3; i++) {
        read_operand(reader, op, i, normal[i]);
        mpfr_fma(scale, normal[i], normal[i], scale, MPFR_RNDN);
    }
    mpfr_si_div(scale, -2, scale, MPFR_RNDN);
    for (int i = 0; i < 9 && mpfr_number_p(scale); i++) {
        mpfr_ptr entry = matrix->column[i / 3][i % 3];
        mpfr_mul(entry, normal[i / 3], normal[i % 3], MPFR_RNDN);
        mpfr_mul(entry, entry, scale, MPFR_RNDN);
        mpfr_add_si(entry, entry, i / 3 == i % 3, MPFR_RNDN);
    }
    for (int i = 0; i < 3; i++)
        mpfr_set_zero(normal[i], 1);
    mpfr_clear(scale);
}

static void keep_center(Precise *matrix) {
    for (int row = 0; row < 3; row++) {
        mpfr_ptr origin = matrix->column[3][row];
        mpfr_set_si(origin, 1, MPFR_RNDN);
        for (int k = 0; k < 3; k++)
            mpfr_sub(origin, origin, matrix->column[k][row], MPFR_RNDN);
        mpfr_div_2ui(origin, origin, 1, MPFR_RNDN);
    }
}

// `matrix` is the identity at first.
static void read_operator(const Reader *reader, const Operator *op, Precise *matrix) {
    if (op->kind == OP_MOVE)
        read_operand(reader, op, 0, matrix->column[3][op->axis]);
    if (op->kind == OP_REFLECT)
        read_reflection(reader, op, matrix);
    if (op->kind == OP_ROTATE)
        read_rotation(reader, op, matrix);
    for (int i = 0; op->kind == OP_SCALE && i < 3; i++)
        read_operand(reader, op, op->operand_count == 1 ? 0 : i, matrix->column[i][i]);
    for (int i = 0; op->kind == OP_MATRIX && i < 9; i++)
        read_operand(reader, op, i, matrix->column[i % 3][i / 3]);
    if (op->kind != OP_MOVE && op->kind != OP_REFLECT)
        keep_center(matrix);
}

static void apply_loop(const Reader *reader, const Loop *loop, uint32_t times, Precise *matrix) {
    Precise brace;
    precise_init(&brace, reader->bits);
    if (!loop->operator_count)
        precise_set(&brace, &loop->matrix);
    for (uint32_t i = 0; i < loop->operator_count; i++) {
        const Operator *op = &reader->grammar->operators[loop->first_operator + i];
        if (!operator_is_geometric(op))
            continue;
        Precise step;
        precise_init(&step, reader->bits);
        read_operator(reader, op, &step);
        precise_compose(&brace, &brace, &step);
        precise_finish(&step);
    }
    for (; times; times /= 2) {
        if (times % 2)
            precise_compose(matrix, matrix, &brace);
        if (times > 1)
            precise_compose(&brace, &brace, &brace);
    }
    precise_finish(&brace);
}

void precise_call(const Grammar *grammar, CallSite site, double time, Precise *matrix) {
    const Statement *call = &grammar->statements[site.statement];
    Reader reader = {grammar, site_input(site, time), precise_bits(matrix)};
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, call, site.n, repetitions);
    precise_set(matrix, &AFFINE_IDENTITY);
    for (uint32_t i = 0; i < call->loop_count; i++)
        apply_loop(&reader, &grammar->loops[call->first_loop + i], repetitions[i], matrix);
    Affine rounded = precise_round(matrix);
    Affine thick = rounded;
    if (!shape_thicken(&thick))
        thick = shape_speck(affine_point(&rounded, BOX_UNIT_CENTER));
    if (!affine_equal(&thick, &rounded))
        precise_set(matrix, &thick);
}
