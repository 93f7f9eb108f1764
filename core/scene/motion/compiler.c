#include "core/scene/motion/compiler.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/expand/expand.h"

// A value that is still being folded: a constant, or a * t + b * rand + c, or one on the machine's
// stack, whose last step can take a scale and an offset.
typedef struct {
    MotionStep *steps;
} Code;

typedef struct {
    const Grammar *grammar;
    Motions *motions;
    Affine pending; // constant operators that no step has applied yet
    bool has_pending;
} Compiler;

static bool is_linear(Code code) {
    return arrlen(code.steps) == 1;
}

static bool is_constant(Code code) {
    return is_linear(code) && code.steps[0].a == 0 && code.steps[0].b == 0;
}

static Code then(Code code, MotionStep step) {
    arrput(code.steps, step);
    return code;
}

static Code constant(double value) {
    return then((Code){0}, (MotionStep){MOTION_PUSH, .c = value});
}

static Code rescale(Code code, double scale, double offset) {
    MotionStep *last = &arrlast(code.steps);
    *last = (MotionStep){last->op, last->index, last->a * scale, last->b * scale,
                         last->c * scale + offset};
    return code;
}

static Code join(Code x, Code y, MotionOp op) {
    for (size_t i = 0; i < arrlenu(y.steps); i++)
        arrput(x.steps, y.steps[i]);
    arrfree(y.steps);
    return then(x, (MotionStep){op, .a = 1});
}

static double take_constant(Code code) {
    double value = code.steps[0].c;
    arrfree(code.steps);
    return value;
}

static Code add(Code x, Code y) {
    if (is_constant(x))
        return rescale(y, 1, take_constant(x));
    if (is_constant(y))
        return rescale(x, 1, take_constant(y));
    MotionStep *p = x.steps;
    MotionStep q = y.steps[0];
    if (!is_linear(x) || !is_linear(y) || (p->b != 0 && q.b != 0 && p->index != q.index))
        return join(x, y, MOTION_ADD);
    *p = (MotionStep){MOTION_PUSH, p->b != 0 ? p->index : q.index, p->a + q.a, p->b + q.b,
                      p->c + q.c};
    arrfree(y.steps);
    return x;
}

static Code binary(ExprOp op, Code x, Code y) {
    if (op == EXPR_ADD || op == EXPR_SUBTRACT)
        return add(x, rescale(y, op == EXPR_ADD ? 1 : -1, 0));
    if (op == EXPR_MULTIPLY && is_constant(x))
        return rescale(y, take_constant(x), 0);
    if (op == EXPR_MULTIPLY && is_constant(y))
        return rescale(x, take_constant(y), 0);
    if (op == EXPR_DIVIDE && is_constant(y) && y.steps[0].c != 0)
        return rescale(x, 1 / take_constant(y), 0);
    return join(x, y,
                op == EXPR_MULTIPLY ? MOTION_MULTIPLY
                : op == EXPR_DIVIDE ? MOTION_DIVIDE
                : op == EXPR_POWER  ? MOTION_POWER
                : op == EXPR_MIN    ? MOTION_MIN
                                    : MOTION_MAX);
}

static Code unary(ExprOp op, Code x) {
    if (op == EXPR_NEGATE)
        return rescale(x, -1, 0);
    MotionOp step = op == EXPR_ABS ? MOTION_ABS : op == EXPR_SQRT ? MOTION_SQRT : MOTION_SIN;
    return then(rescale(x, 1, op == EXPR_COS ? M_PI / 2 : 0), (MotionStep){step, .a = 1});
}

static Code leaf(const ExprStep *step) {
    if (step->op == EXPR_TIME)
        return then((Code){0}, (MotionStep){MOTION_PUSH, .a = 1});
    if (step->op == EXPR_RAND)
        return then((Code){0}, (MotionStep){MOTION_PUSH, step->index, .b = 1});
    return constant(step->value);
}

// Compiles the postfix expression that ends just before `*end`, and moves `*end` to its start.
static Code compile_expression(const ExprStep **end) {
    const ExprStep *step = --*end;
    if (step->op <= EXPR_RAND)
        return leaf(step);
    Code last = compile_expression(end);
    if (step->op <= EXPR_SQRT)
        return unary(step->op, last);
    return binary(step->op, compile_expression(end), last);
}

static void emit(Compiler *compiler, MotionStep step) {
    arrput(compiler->motions->steps, step);
    compiler->motions->step_count++;
}

static void emit_operand(Compiler *compiler, uint32_t index, double scale) {
    const Operand *operand = &compiler->grammar->operands[index];
    const ExprStep *end = &compiler->grammar->steps[operand->first_step + operand->step_count];
    Code code =
        rescale(operand->uses ? compile_expression(&end) : constant(operand->value), scale, 0);
    for (size_t i = 0; i < arrlenu(code.steps); i++)
        emit(compiler, code.steps[i]);
    arrfree(code.steps);
}

static uint32_t add_frame(Motions *motions, const Affine *frame) {
    arrput(motions->frames, *frame);
    return motions->frame_count++;
}

static void hold(Compiler *compiler, const Affine *frame) {
    compiler->pending = compiler->has_pending ? affine_compose(&compiler->pending, frame) : *frame;
    compiler->has_pending = true;
}

static void flush(Compiler *compiler) {
    if (compiler->has_pending)
        emit(compiler,
             (MotionStep){MOTION_FRAME, .index = add_frame(compiler->motions, &compiler->pending)});
    compiler->has_pending = false;
}

static bool is_fixed(const Grammar *grammar, const Operator *op) {
    uint32_t uses = 0;
    for (uint32_t i = 0; i < op->operand_count; i++)
        uses |= grammar->operands[op->first_operand + i].uses;
    return !uses;
}

static void emit_geometry(Compiler *compiler, const Operator *op) {
    flush(compiler);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        emit_operand(compiler, op->first_operand + i, op->kind == OP_ROTATE ? M_PI / 180 : 1);
        if (op->kind == OP_SCALE)
            emit(compiler,
                 (MotionStep){MOTION_SCALE, .index = op->operand_count == 1 ? 7 : 1U << i});
    }
    if (op->kind != OP_SCALE)
        emit(compiler, (MotionStep){op->kind == OP_MOVE     ? MOTION_MOVE
                                    : op->kind == OP_ROTATE ? MOTION_ROTATE
                                    : op->kind == OP_MATRIX ? MOTION_MATRIX
                                                            : MOTION_REFLECT,
                                    .index = (uint32_t)op->axis});
}

static bool compile_geometry(Compiler *compiler, const Loop *loop, Error *err) {
    if (!loop->frame_uses && !affine_equal(&loop->frame, &AFFINE_IDENTITY))
        hold(compiler, &loop->frame);
    for (uint32_t i = 0; loop->frame_uses && i < loop->operator_count; i++) {
        const Operator *op = &compiler->grammar->operators[loop->first_operator + i];
        Loop alone = {1, loop->first_operator + i, 1, USES_TIME, .paint = PAINT_UNCHANGED};
        Affine frame;
        PaintChange paint;
        if (op->kind > OP_REFLECT)
            continue;
        if (!is_fixed(compiler->grammar, op))
            emit_geometry(compiler, op);
        else if (loop_evaluate(compiler->grammar, &alone, &(ExprInput){0}, &frame, &paint, err))
            hold(compiler, &frame);
        else
            return false;
    }
    return true;
}

static void compile_paint(Compiler *compiler, const Loop *loop) {
    const Operator *ops = &compiler->grammar->operators[loop->first_operator];
    const Operator *blend = NULL;
    uint32_t first = 0;
    uint32_t colors = 0;
    bool random = false;
    for (uint32_t i = 0; i < loop->operator_count; i++) {
        blend = ops[i].kind == OP_BLEND ? &ops[i] : blend;
        if (ops[i].kind != OP_COLOR && ops[i].kind != OP_COLOR_RANDOM)
            continue;
        random = ops[i].kind == OP_COLOR_RANDOM;
        first = colors++ ? i : 0; // a second `color` discards what came before it
    }
    for (const Operator *op = ops + first; !random && op < ops + loop->operator_count; op++) {
        if (op->kind < OP_HUE || op->kind > OP_ALPHA)
            continue;
        emit_operand(compiler, op->first_operand, op->kind == OP_HUE ? 1.0 / 360 : 1);
        emit(compiler, op->kind == OP_HUE
                           ? (MotionStep){.op = MOTION_HUE}
                           : (MotionStep){MOTION_GAIN, .index = op->kind - OP_SATURATION});
    }
    if (!blend)
        return;
    Paint other = blend->color;
    emit_operand(compiler, blend->first_operand, 1);
    emit(compiler, (MotionStep){MOTION_BLEND, 0, other.hue / 360, other.saturation, other.value});
}

static bool compile_loop(Compiler *compiler, const Call *call, uint32_t index, Program *program,
                         Error *err) {
    const Grammar *grammar = compiler->grammar;
    const Loop *loop = &grammar->loops[call->first_loop + index];
    bool paints =
        loop->paint_uses & USES_TIME && index >= statement_first_painting_loop(grammar, call);
    bool outright = paints && index == statement_first_painting_loop(grammar, call) &&
                    loop_sets_color(grammar, loop);
    program->paints |= paints;
    if (outright)
        compile_paint(compiler, loop); // each repetition starts from the same colour
    if (index < program->folded && (!paints || outright))
        return true;
    if (loop->count > 1) {
        if (program->loop_count == MOTION_LOOPS)
            return grammar_error(grammar, call->place, err,
                                 "a call may have at most %d loops from the first that uses t on",
                                 MOTION_LOOPS);
        flush(compiler);
        program->loops[program->loop_count] = index;
        emit(compiler, (MotionStep){MOTION_BEGIN, .index = program->loop_count++});
    }
    if (paints && !outright)
        compile_paint(compiler, loop);
    if (index >= program->folded && !compile_geometry(compiler, loop, err))
        return false;
    if (loop->count > 1) {
        flush(compiler);
        emit(compiler, (MotionStep){.op = MOTION_REPEAT});
    }
    return true;
}

static bool compile(MotionCompiler *motion_compiler, const Call *call, Program *program,
                    Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    Compiler compiler = {.grammar = grammar, .motions = &motion_compiler->builder->table.motions};
    if (!compiler.motions->frame_count)
        (void)add_frame(compiler.motions, &AFFINE_IDENTITY);
    *program = (Program){.first_step = compiler.motions->step_count};
    while (program->folded < call->loop_count &&
           !(grammar->loops[call->first_loop + program->folded].frame_uses & USES_TIME))
        program->folded++;
    for (uint32_t i = 0; i < call->loop_count; i++)
        if (!compile_loop(&compiler, call, i, program, err))
            return false;
    flush(&compiler);
    program->step_count = compiler.motions->step_count - program->first_step;
    return true;
}

// The frame of the loops that come before any moves.
static bool fold_frame(const Grammar *grammar, CallSite site, uint32_t folded, Affine *frame,
                       Error *err) {
    Call head = grammar->calls[site.statement];
    head.loop_count = folded;
    head.product = 1;
    for (uint32_t i = 0; i < folded; i++)
        head.product *= grammar->loops[head.first_loop + i].count;
    ExprInput input = seed_input(site.seed, 1);
    return call_frame(grammar, &head, site.n % head.product, &input, frame, err);
}

bool motion_compiler_add(MotionCompiler *motion_compiler, CallSite site, const Affine *after,
                         const Tint *still, TableCall *call, Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    const Call *statement = &grammar->calls[site.statement];
    TableBuilder *builder = motion_compiler->builder;
    Motions *motions = &builder->table.motions;
    if (hmgeti(motion_compiler->programs, site.statement) < 0) {
        Program program;
        if (!compile(motion_compiler, statement, &program, err))
            return false;
        hmput(motion_compiler->programs, site.statement, program);
    }
    Program program = hmget(motion_compiler->programs, site.statement);
    Motion motion = {.call = builder->table.call_count,
                     .first_step = program.first_step,
                     .step_count = program.step_count,
                     .base_tint = TINT_NONE};
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    call_repetitions(grammar, statement, site.n, repetitions);
    for (uint32_t i = 0; i < program.loop_count; i++)
        motion.repetitions[i] = repetitions[program.loops[i]];
    for (int i = 0; i < MOTION_RANDS; i++)
        motion.rand[i] = (float)seed_input(site.seed, 0).rand[i];
    if (!affine_equal(after, &AFFINE_IDENTITY))
        motion.after = add_frame(motions, after);
    if (program.paints) {
        motion.base_tint = builder_add_tint(builder, still);
        call->tint = builder_add_tint(builder, still);
    }
    if (!fold_frame(grammar, site, program.folded, &motion.before, err))
        return false;
    arrput(motions->records, motion);
    motions->record_count++;
    return true;
}

void motion_compiler_finish(MotionCompiler *motion_compiler) {
    hmfree(motion_compiler->programs);
}
