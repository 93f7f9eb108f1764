#include "core/scene/motion/compiler.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/call/call.h"

typedef struct {
    const Grammar *grammar;
    Motions *motions;
    uint32_t open; // the matrix that the last geometric step applies, or 0
} Compiler;

static void emit(Compiler *compiler, MotionKind kind, uint32_t index) {
    arrput(compiler->motions->steps, ((MotionStep){kind, index}));
    compiler->motions->step_count++;
    if (kind != MOTION_OPERATOR || operator_is_geometric(&compiler->grammar->operators[index]))
        compiler->open = kind == MOTION_MATRIX ? index : 0;
}

static uint32_t add_matrix(Motions *motions, const Affine *matrix) {
    arrput(motions->matrices, *matrix);
    return motions->matrix_count++;
}

// Constant operators in a row become one step.
static void emit_matrix(Compiler *compiler, const Affine *matrix) {
    Motions *motions = compiler->motions;
    if (compiler->open)
        motions->matrices[compiler->open] =
            affine_compose(&motions->matrices[compiler->open], matrix);
    else
        emit(compiler, MOTION_MATRIX, add_matrix(motions, matrix));
}

static void compile_geometry(Compiler *compiler, const Loop *loop) {
    if (!loop->matrix_uses && !affine_equal(&loop->matrix, &AFFINE_IDENTITY))
        emit_matrix(compiler, &loop->matrix);
    for (uint32_t i = 0; loop->matrix_uses && i < loop->operator_count; i++) {
        const Operator *op = &compiler->grammar->operators[loop->first_operator + i];
        if (operator_is_geometric(op) && !op->uses) {
            double values[OPERATOR_MAX_OPERANDS];
            operator_evaluate(compiler->grammar, op, NULL, values, NULL);
            Affine matrix = operator_matrix(op, values);
            emit_matrix(compiler, &matrix);
        } else if (operator_is_geometric(op)) {
            emit(compiler, MOTION_OPERATOR, loop->first_operator + i);
        }
    }
}

static void compile_color(Compiler *compiler, const Loop *loop) {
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
    for (uint32_t i = first; !random && i < loop->operator_count; i++) {
        if (ops[i].kind >= OP_HUE && ops[i].kind <= OP_ALPHA)
            emit(compiler, MOTION_OPERATOR, loop->first_operator + i);
        compiler->motions->fades |= ops[i].kind == OP_ALPHA;
    }
    if (blend)
        emit(compiler, MOTION_OPERATOR, (uint32_t)(blend - compiler->grammar->operators));
}

static bool compile_loop(Compiler *compiler, const Statement *call, uint32_t index,
                         Program *program, Error *err) {
    const Grammar *grammar = compiler->grammar;
    const Loop *loop = &grammar->loops[call->first_loop + index];
    bool recolors =
        loop->color_uses & USES_TIME && index >= statement_last_color_set(grammar, call);
    bool outright = recolors && index == statement_last_color_set(grammar, call) &&
                    loop_sets_color(grammar, loop);
    program->recolors |= recolors;
    if (outright)
        compile_color(compiler, loop); // each repetition starts from the same colour
    if (index < program->folded && (!recolors || outright))
        return true;
    if (loop->count > 1) {
        if (program->loop_count == MOTION_LOOPS)
            return grammar_error(grammar, call->place, err,
                                 "a call may have at most %d loops from the first that uses t on",
                                 MOTION_LOOPS);
        program->loops[program->loop_count] = index;
        emit(compiler, MOTION_BEGIN, program->loop_count++);
    }
    if (recolors && !outright)
        compile_color(compiler, loop);
    if (index >= program->folded)
        compile_geometry(compiler, loop);
    if (loop->count > 1)
        emit(compiler, MOTION_REPEAT, 0);
    return true;
}

static bool compile(MotionCompiler *motion_compiler, const Statement *call, Program *program,
                    Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    Compiler compiler = {.grammar = grammar, .motions = &motion_compiler->builder->table.motions};
    compiler.motions->grammar = grammar;
    if (!compiler.motions->matrix_count)
        (void)add_matrix(compiler.motions, &AFFINE_IDENTITY);
    *program = (Program){.first_step = compiler.motions->step_count};
    while (program->folded < call->loop_count &&
           !(grammar->loops[call->first_loop + program->folded].matrix_uses & USES_TIME))
        program->folded++;
    for (uint32_t i = 0; i < call->loop_count; i++)
        if (!compile_loop(&compiler, call, i, program, err))
            return false;
    program->step_count = compiler.motions->step_count - program->first_step;
    return true;
}

bool motion_compiler_add(MotionCompiler *motion_compiler, CallSite site, const Affine *after,
                         const Tint *still, TableCall *call, Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    const Statement *statement = &grammar->statements[site.statement];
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
    statement_repetitions(grammar, statement, site.n, repetitions);
    for (uint32_t i = 0; i < program.loop_count; i++)
        motion.repetitions[i] = repetitions[program.loops[i]];
    for (int i = 0; i < EXPR_RANDS; i++)
        motion.rand[i] = (float)seed_input(site.seed, 0).rand[i];
    if (!affine_equal(after, &AFFINE_IDENTITY))
        motion.after = add_matrix(motions, after);
    if (program.recolors) {
        motion.base_tint = builder_add_tint(builder, still);
        call->tint = builder_add_tint(builder, still);
    }
    if (!site_matrix(grammar, site, program.folded, 0, &motion.before, err))
        return false;
    arrput(motions->records, motion);
    motions->record_count++;
    return true;
}

void motion_compiler_finish(MotionCompiler *motion_compiler) {
    hmfree(motion_compiler->programs);
}
