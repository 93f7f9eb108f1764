#include "core/view/zoom/precise_call.h"

#include "core/base/math/box.h"
#include "core/scene/expand/expand.h"
#include "core/scene/table/shape.h"

typedef int Unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int Binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static Unary *const UNARY[] = {[EXPR_NEGATE] = mpfr_neg,
                               [EXPR_SIN] = mpfr_sin,
                               [EXPR_COS] = mpfr_cos,
                               [EXPR_ABS] = mpfr_abs,
                               [EXPR_SQRT] = mpfr_sqrt};
static Binary *const BINARY[] = {
    [EXPR_ADD] = mpfr_add,    [EXPR_SUBTRACT] = mpfr_sub, [EXPR_MULTIPLY] = mpfr_mul,
    [EXPR_DIVIDE] = mpfr_div, [EXPR_POWER] = mpfr_pow,    [EXPR_MIN] = mpfr_min,
    [EXPR_MAX] = mpfr_max};

typedef struct {
    const Grammar *grammar;
    ExprInput input;
    mpfr_prec_t bits;
} Reader;

// Evaluates the postfix expression that ends just before `*end`, and moves `*end` to its start.
static void evaluate(const Reader *reader, const ExprStep **end, mpfr_ptr value) {
    const ExprStep *step = --*end;
    if (step->op == EXPR_NUMBER) {
        mpfr_strtofr(value, reader->grammar->texts + step->index, NULL, 10, MPFR_RNDN);
    } else if (step->op == EXPR_PI) {
        mpfr_const_pi(value, MPFR_RNDN);
    } else if (step->op <= EXPR_RAND) {
        const ExprInput *input = &reader->input;
        mpfr_set_d(value, step->op == EXPR_TIME ? input->time : input->rand[step->index],
                   MPFR_RNDN);
    } else if (step->op <= EXPR_SQRT) {
        evaluate(reader, end, value);
        UNARY[step->op](value, value, MPFR_RNDN);
    } else {
        mpfr_t second;
        mpfr_init2(second, reader->bits);
        evaluate(reader, end, second);
        evaluate(reader, end, value);
        BINARY[step->op](value, value, second, MPFR_RNDN);
        mpfr_clear(second);
    }
}

static void read_operand(const Reader *reader, const Operator *op, int index, mpfr_ptr value) {
    const Operand *operand = &reader->grammar->operands[op->first_operand + (uint32_t)index];
    const ExprStep *end = &reader->grammar->steps[operand->first_step + operand->step_count];
    if (operand->step_count)
        evaluate(reader, &end, value);
    if (!operand->step_count || (!operand->uses && !mpfr_number_p(value)))
        mpfr_set_d(value, operand->value, MPFR_RNDN);
}

static void read_rotation(const Reader *reader, const Operator *op, Precise *frame) {
    int u = (op->axis + 1) % 3;
    int v = (op->axis + 2) % 3;
    mpfr_ptr degrees = frame->column[u][v];
    read_operand(reader, op, 0, degrees);
    mpfr_cosu(frame->column[u][u], degrees, 360, MPFR_RNDN);
    mpfr_sinu(frame->column[u][v], degrees, 360, MPFR_RNDN);
    mpfr_set(frame->column[v][v], frame->column[u][u], MPFR_RNDN);
    mpfr_neg(frame->column[v][u], frame->column[u][v], MPFR_RNDN);
}

static void read_reflection(const Reader *reader, const Operator *op, Precise *frame) {
    mpfr_t *normal = frame->column[3]; // borrowed, and then cleared
    mpfr_t scale;
    mpfr_init2(scale, reader->bits);
    mpfr_set_zero(scale, 1);
    for (int i = 0; i < 3; i++) {
        read_operand(reader, op, i, normal[i]);
        mpfr_fma(scale, normal[i], normal[i], scale, MPFR_RNDN);
    }
    mpfr_si_div(scale, -2, scale, MPFR_RNDN);
    for (int i = 0; i < 9 && mpfr_number_p(scale); i++) {
        mpfr_ptr entry = frame->column[i / 3][i % 3];
        mpfr_mul(entry, normal[i / 3], normal[i % 3], MPFR_RNDN);
        mpfr_mul(entry, entry, scale, MPFR_RNDN);
        mpfr_add_si(entry, entry, i / 3 == i % 3, MPFR_RNDN);
    }
    for (int i = 0; i < 3; i++)
        mpfr_set_zero(normal[i], 1);
    mpfr_clear(scale);
}

static void keep_center(Precise *frame) {
    for (int row = 0; row < 3; row++) {
        mpfr_ptr origin = frame->column[3][row];
        mpfr_set_si(origin, 1, MPFR_RNDN);
        for (int k = 0; k < 3; k++)
            mpfr_sub(origin, origin, frame->column[k][row], MPFR_RNDN);
        mpfr_div_2ui(origin, origin, 1, MPFR_RNDN);
    }
}

// `frame` is the identity at first.
static void read_operator(const Reader *reader, const Operator *op, Precise *frame) {
    if (op->kind == OP_MOVE)
        read_operand(reader, op, 0, frame->column[3][op->axis]);
    if (op->kind == OP_REFLECT)
        read_reflection(reader, op, frame);
    if (op->kind == OP_ROTATE)
        read_rotation(reader, op, frame);
    for (int i = 0; op->kind == OP_SCALE && i < 3; i++)
        read_operand(reader, op, op->operand_count == 1 ? 0 : i, frame->column[i][i]);
    for (int i = 0; op->kind == OP_MATRIX && i < 9; i++)
        read_operand(reader, op, i, frame->column[i % 3][i / 3]);
    if (op->kind != OP_MOVE && op->kind != OP_REFLECT)
        keep_center(frame);
}

static void apply_loop(const Reader *reader, const Loop *loop, uint32_t times, Precise *frame) {
    Precise brace;
    precise_init(&brace, reader->bits);
    if (!loop->operator_count)
        precise_set(&brace, &loop->frame);
    for (uint32_t i = 0; i < loop->operator_count; i++) {
        const Operator *op = &reader->grammar->operators[loop->first_operator + i];
        if (op->kind > OP_REFLECT)
            continue;
        Precise step;
        precise_init(&step, reader->bits);
        read_operator(reader, op, &step);
        precise_compose(&brace, &brace, &step);
        precise_finish(&step);
    }
    for (; times; times /= 2) {
        if (times % 2)
            precise_compose(frame, frame, &brace);
        if (times > 1)
            precise_compose(&brace, &brace, &brace);
    }
    precise_finish(&brace);
}

void precise_call(const Grammar *grammar, CallSite site, double time, Precise *frame) {
    const Call *call = &grammar->calls[site.statement];
    Reader reader = {grammar, seed_input(site.seed, time), precise_bits(frame)};
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    call_repetitions(grammar, call, site.n, repetitions);
    precise_set(frame, &AFFINE_IDENTITY);
    for (uint32_t i = 0; i < call->loop_count; i++)
        apply_loop(&reader, &grammar->loops[call->first_loop + i], repetitions[i], frame);
    Affine rounded = precise_round(frame);
    Affine thick = rounded;
    if (!shape_thicken(&thick))
        thick = shape_speck(affine_point(&rounded, BOX_UNIT_CENTER));
    if (!affine_equal(&thick, &rounded))
        precise_set(frame, &thick);
}
