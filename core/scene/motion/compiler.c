#include "core/scene/motion/compiler.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/call/call.h"
#include "core/scene/motion/range.h"

// A rule's bounds hold the rarest of its calls, and the GPU places the others within them in
// floats. So the rarest may be only this many times as far out as those whose `rand` is USUAL.
static const double MOST_OUTLIER = 1e4;
static const Interval USUAL = {0.01, 0.99};

// Each call of a loop that uses `i` has the code of all the turns before it. A shader's loops
// must be short: see docs/architecture.md.
enum { MOST_VARIED_TURNS = 16, MOST_TURN_STEPS = 30000 };

typedef struct {
    const Grammar *grammar;
    Motions *motions;
    uint32_t open; // the matrix that the last geometric step applies, or 0
} Compiler;

static void emit(Compiler *compiler, MotionKind kind, uint32_t index) {
    arrput(compiler->motions->steps, ((MotionStep){kind, index, compiler->grammar}));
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
    bool recolors = !program->varies && loop->color_uses & USES_TIME &&
                    index >= statement_last_color_set(grammar, call);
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
                                 "a call may have at most %d loops, counted from the first that "
                                 "uses %s; move the inner loops into a rule of their own",
                                 MOTION_LOOPS, program->varies ? "t or rand" : "t");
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

// At one position. The bounds try the others.
static Interval range_by_chance(const Grammar *grammar, const Operand *operand, ExprInput input,
                                Interval rand) {
    Interval variables[VARIABLES];
    for (uint32_t i = 0; i < VARIABLES; i++)
        variables[i] = variable_uses(i) == USES_NODE ? rand : interval_of(input.variables[i]);
    return operand_range(grammar, operand, variables);
}

static bool check_operand(const Grammar *grammar, const Operator *op, const Operand *operand,
                          ExprInput input, Error *err) {
    Interval usual = range_by_chance(grammar, operand, input, USUAL);
    Interval all = range_by_chance(grammar, operand, input, RAND_VALUES);
    if (interval_failed(all))
        return grammar_error(grammar, operand->place, err,
                             "this may have no value for some 'rand', and its rule is called too "
                             "often to try each call; keep it in range with min() or max()");
    bool stretches = op->kind == OP_MOVE || op->kind == OP_SCALE || op->kind == OP_MATRIX;
    if (stretches && interval_size(all) > MOST_OUTLIER * greater(1, interval_size(usual)))
        return grammar_error(grammar, operand->place, err,
                             "this may reach %.3g for a rare 'rand', too far beyond its usual "
                             "values for a rule that is called so often; limit it with min() or "
                             "max()",
                             interval_size(all));
    return true;
}

static bool check_varied(const MotionCompiler *motion_compiler, CallSite site, Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    const Statement *call = &grammar->statements[site.statement];
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count) {
        if (loop->turns > MOST_VARIED_TURNS && (loop->matrix_uses | loop->color_uses) & USES_NODE)
            return grammar_error(grammar, call->place, err,
                                 "in a rule that is called so often, a loop with 'i' and 'rand' "
                                 "may have at most %d turns; use 'rand' in the rule that it calls",
                                 MOST_VARIED_TURNS);
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count) {
            motion_compiler->builder->table.motions.fades |= op->kind == OP_ALPHA && op->uses;
            if (op->kind == OP_BLEND && loop->count > MOTION_BLENDS &&
                statement_color_uses(grammar, call))
                return grammar_error(
                    grammar, call->place, err,
                    "a call whose colour changes from node to node may repeat a "
                    "'blend' at most %d times; move that loop to a rule of its own",
                    MOTION_BLENDS);
            FOR_EACH_OF (const Operand, operand, grammar->operands, op->first_operand,
                         op->operand_count)
                if (operand->uses & USES_NODE &&
                    !check_operand(grammar, op, operand, site_input(site, motion_compiler->time),
                                   err))
                    return false;
        }
    }
    return true;
}

static bool check_turns(const Grammar *grammar, const Statement *call, Error *err) {
    uint64_t steps = 0;
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count) {
        if (loop->turns <= 1 || !(loop->matrix_uses | loop->color_uses))
            continue;
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            FOR_EACH_OF (const Operand, operand, grammar->operands, op->first_operand,
                         op->operand_count)
                steps += 1 + (operand->uses ? operand->step_count : 1);
    }
    return steps <= MOST_TURN_STEPS ||
           grammar_error(grammar, call->place, err,
                         "with 'i' written out, this call moves by more than %d numbers and "
                         "operations; give its loop fewer turns",
                         MOST_TURN_STEPS);
}

static bool jumps_with_position(const Grammar *grammar, const Statement *call) {
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            FOR_EACH_OF (const Operand, operand, grammar->operands, op->first_operand,
                         op->operand_count)
                if (operand->uses & USES_POSITION &&
                    expr_is_discontinuous(grammar->steps + operand->first_step,
                                          operand->step_count))
                    return true;
    return false;
}

static bool compile(MotionCompiler *motion_compiler, CallSite site, Program *program, Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    const Statement *call = &grammar->statements[site.statement];
    Compiler compiler = {.grammar = grammar, .motions = &motion_compiler->builder->table.motions};
    if (!compiler.motions->matrix_count)
        (void)add_matrix(compiler.motions, &AFFINE_IDENTITY);
    if (!check_turns(grammar, call, err) ||
        (program->varies && !check_varied(motion_compiler, site, err)))
        return false;
    compiler.motions->timed |= (call->uses & USES_TIME) != 0;
    program->jumps = jumps_with_position(grammar, call);
    program->first_step = compiler.motions->step_count;
    program->folded =
        statement_still_loops(grammar, call, USES_TIME | (program->varies ? USES_NODE : 0));
    for (uint32_t i = 0; i < call->loop_count; i++)
        if (!compile_loop(&compiler, call, i, program, err))
            return false;
    program->step_count = compiler.motions->step_count - program->first_step;
    return true;
}

bool motion_compiler_add(MotionCompiler *motion_compiler, CallSite site, const Affine *after,
                         const Tint *still, uint32_t drawn, TableCall *call, Error *err) {
    const Grammar *grammar = motion_compiler->grammar;
    const Statement *statement = &grammar->statements[site.statement];
    TableBuilder *builder = motion_compiler->builder;
    Motions *motions = &builder->table.motions;
    uint64_t key = 2 * (uint64_t)site.statement + call->varies;
    if (hmgeti(motion_compiler->programs, key) < 0) {
        Program program = {.varies = call->varies};
        if (!compile(motion_compiler, site, &program, err))
            return false;
        hmput(motion_compiler->programs, key, program);
    }
    Program program = hmget(motion_compiler->programs, key);
    Motion motion = {.call = builder->table.call_count,
                     .first_step = program.first_step,
                     .step_count = program.step_count,
                     .base_tint = TINT_NONE,
                     .grammar = grammar,
                     .site = site,
                     .center = BOX_UNIT_CENTER,
                     .positions = BOX_EVERYWHERE,
                     .own_world = AFFINE_IDENTITY,
                     .jumps = program.jumps,
                     .drawn = drawn,
                     .varies = call->varies};
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, statement, site.n, repetitions);
    for (uint32_t i = 0; i < program.loop_count; i++)
        motion.repetitions[i] = repetitions[program.loops[i]];
    motions->located |= call->located;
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
