#include "core/visibility/table/gpu_motion.h"

#include <assert.h>
#include <glib.h>

#include "core/base/containers.h"
#include "core/scene/call/site.h"
#include "core/visibility/pass_table.h"
#include "core/visibility/table/gpu_varied.h"
#include "core/visibility/table/records.h"

enum { MASK_WORDS = 3 };
static_assert(STEP_OPERATION + EXPR_OPERATION_COUNT <= MASK_WORDS * STEP_MASK_BITS, "masks fit");
static_assert(VARIABLES - VARIABLE_RAND == 8 && MOTION_LOOPS == 4, "each fills whole texels");

// A StepRecord while it is in doubles.
typedef struct {
    uint32_t code, index;
    double scale, rate, offset;
} Step;

// Lowers the motions to the shader's steps. Each step costs the shader as much as any other, so
// one that has a result also scales it, and adds a multiple of t and a constant.
typedef struct {
    Step *steps;
    uint32_t *starts; // where each step of the motions begins, and where the last ends
} Lowering;

static bool is_linear(const Step *step) {
    return step->code == STEP_PUSH && step->scale == 0;
}

static bool is_constant(const Step *step) {
    return is_linear(step) && step->rate == 0;
}

static void rescale(Step *step, double k) {
    *step = (Step){step->code, step->index, step->scale * k, step->rate * k, step->offset * k};
}

// Tries to do an operation within the last step of one argument, and returns that of the other,
// which is then spare.
static Step *fuse(ExprOp op, Step *x, Step *y) {
    bool sum = op == EXPR_ADD || op == EXPR_SUBTRACT;
    Step *spare = (sum ? is_linear(y) : is_constant(y)) ? y : x;
    Step *kept = spare == y ? x : y;
    if (sum && is_linear(spare)) {
        rescale(y, op == EXPR_ADD ? 1 : -1);
        kept->rate += spare->rate;
        kept->offset += spare->offset;
    } else if (op == EXPR_MULTIPLY && is_constant(spare)) {
        rescale(kept, spare->offset);
    } else if (op == EXPR_DIVIDE && is_constant(y) && y->offset != 0) {
        rescale(x, 1 / y->offset);
    } else {
        return NULL;
    }
    return spare;
}

static Step lower_leaf(const ExprStep *step) {
    if (step->op != EXPR_VARIABLE)
        return (Step){STEP_PUSH, .offset = step->value};
    return step->index == VARIABLE_TIME
               ? (Step){STEP_PUSH, .rate = 1}
               : (Step){STEP_PUSH, step->index - VARIABLE_RAND, .scale = 1};
}

// Fusing rounds otherwise, so floor(t / 41) would come late. What may jump is left as it is.
static void lower_operand(Lowering *lowering, const Grammar *grammar, const Operand *operand) {
    const ExprStep *first = grammar->steps + operand->first_step;
    const ExprStep *end = first + operand->step_count;
    if (!operand->uses) {
        arrput(lowering->steps, ((Step){STEP_PUSH, .offset = operand->value}));
        return;
    }
    assert(first < end);
    bool smooth = !expr_is_discontinuous(first, operand->step_count);
    size_t makers[EXPR_MAX_STACK + 1] = {0}; // the last step of each value on the stack
    size_t *top = makers;
    for (const ExprStep *step = first; step < end; step++) {
        int arity = EXPR_OPS[step->op].arity;
        top += 1 - arity;
        Step *steps = lowering->steps;
        assert(steps || arity == 0);
        Step *spare = smooth && arity == 2 ? fuse(step->op, steps + top[0], steps + top[1]) : NULL;
        if (spare)
            arrdel(steps, (size_t)(spare - steps));
        else if (arity == 1 && step->op == EXPR_NEGATE)
            rescale(steps + *top, -1);
        else
            arrput(lowering->steps,
                   arity ? ((Step){STEP_OPERATION + step->op, .scale = 1}) : lower_leaf(step));
        *top = arrlenu(lowering->steps) - 1;
    }
}

// The shader takes angles in radians, hues in turns, and a scale for each mask of axes.
static void lower_operator(Lowering *lowering, const Grammar *grammar, const Operator *op) {
    Color to = op->color;
    Step step = {op->kind, (uint32_t)op->axis, to.hue / 360, to.saturation, to.value};
    for (uint32_t i = 0; i < op->operand_count; i++) {
        lower_operand(lowering, grammar, &grammar->operands[op->first_operand + i]);
        if (op->kind == OP_ROTATE || op->kind == OP_HUE)
            rescale(&arrlast(lowering->steps), op->kind == OP_ROTATE ? M_PI / 180 : 1.0 / 360);
        if (op->kind == OP_SCALE)
            step.index = op->operand_count == 1 ? 7 : 1U << i;
        if (op->kind == OP_SCALE || i + 1 == op->operand_count)
            arrput(lowering->steps, step);
    }
}

static Lowering lower(const Motions *motions) {
    Lowering lowering = {0};
    arrput(lowering.starts, 0);
    for (uint32_t i = 0; i < motions->step_count; i++) {
        MotionStep step = motions->steps[i];
        if (step.kind == MOTION_OPERATOR)
            lower_operator(&lowering, step.grammar, &step.grammar->operators[step.index]);
        else
            arrput(lowering.steps, ((Step){step.kind, .index = step.index}));
        arrput(lowering.starts, arrcount(lowering.steps));
    }
    return lowering;
}

static vec4 four_floats(const double *x) {
    return (vec4){(float)x[0], (float)x[1], (float)x[2], (float)x[3]};
}

static MotionRecord record_motion(const Table *table, const Motion *motion, const Affine *inward,
                                  const uint32_t *starts) {
    const uint32_t *counts = motion->repetitions;
    ExprInput input = site_input(motion->site, 0);
    MotionRecord record = {
        .call = motion->call,
        .first_step = starts[motion->first_step],
        .end_step = starts[motion->first_step + motion->step_count],
        .base_tint = motion->base_tint == TINT_NONE ? NONE : motion->base_tint + 1,
        .repetitions = {counts[0], counts[1], counts[2], counts[3]},
        .rand = four_floats(input.rand),
        .spot = four_floats(&input.variables[VARIABLE_POSITION]),
    };
    Affine before = affine_compose(inward, &motion->before);
    Affine after = record_motion_end(table, motion);
    record_matrix(record.before, &before);
    record_matrix(record.after, &after);
    return record;
}

// Those that do not vary, as an stb_ds array.
static MotionRecord *record_motions(const Table *table, const uint32_t *starts) {
    MotionRecord *records = NULL;
    for (const TableRow *row = table->rows; row < table->rows + table->row_count; row++) {
        Affine inward = record_inward(row);
        FOR_EACH_ROW_CALL (call, table, row) {
            if (!call->moves || call->varies)
                continue;
            const Motion *motion = table_motion(table, (uint32_t)(call - table->calls));
            arrput(records, record_motion(table, motion, &inward, starts));
        }
    }
    return records;
}

// A branch costs as much on some drivers when it is not taken, so the pass gets only the steps and
// the stack that the scene uses.
static void specialise(Passes *passes, const Step *steps) {
    static const char *const MASKS[MASK_WORDS] = {"MOTION_OPS_0", "MOTION_OPS_1", "MOTION_OPS_2"};
    int masks[MASK_WORDS] = {0};
    int depth = 0;
    int deepest = 2;
    for (size_t i = 0; i < arrlenu(steps); i++) {
        uint32_t code = steps[i].code;
        masks[code / STEP_MASK_BITS] |= 1 << code % STEP_MASK_BITS;
        if (code >= STEP_OPERATION)
            depth += 1 - EXPR_OPS[code - STEP_OPERATION].arity;
        else
            depth = code == STEP_PUSH ? depth + 1 : 0; // an operator empties the stack
        deepest = MAX(deepest, depth);
    }
    for (int i = 0; i < MASK_WORDS; i++)
        passes_define(passes, MASKS[i], masks[i]);
    passes_define(passes, "MOTION_STACK", deepest);
}

static bool upload(GpuTable *gpu, const Lowering *lowering, Error *err) {
    const Motions *motions = &gpu->table->motions;
    size_t step_count = arrlenu(lowering->steps);
    AUTO_ARRAY MotionRecord *records = record_motions(gpu->table, lowering->starts);
    StepRecord *steps = g_new(StepRecord, step_count + 1);
    vec4 *matrices = g_new(vec4, 3 * (size_t)motions->matrix_count);
    gpu->animated_count = arrcount(records);
    for (size_t i = 0; i < step_count; i++) {
        Step step = lowering->steps[i];
        steps[i] = (StepRecord){step.code | step.index << STEP_INDEX_SHIFT, (float)step.scale,
                                (float)step.rate, (float)step.offset};
    }
    for (size_t i = 0; i < motions->matrix_count; i++)
        record_matrix(matrices + 3 * i, &motions->matrices[i]);
    Buffer *to = gpu->buffers;
    bool ok = buffer_upload(to + GPU_MOTIONS, records, arrlenu(records) * sizeof *records, err) &&
              buffer_upload(to + GPU_STEPS, steps, step_count * sizeof *steps, err) &&
              buffer_upload(to + GPU_FIXED_MATRICES, matrices,
                            motions->matrix_count * sizeof(vec4[3]), err);
    g_free(steps);
    g_free(matrices);
    return ok;
}

bool gpu_motion_upload(GpuTable *gpu, Error *err) {
    if (gpu->table->motions.record_count == 0)
        return true;
    if (gpu->buffers[GPU_CALLS].size > buffer_limit(GL_RGBA32UI))
        return error_machine(err, "the driver's buffers are too small for %u calls that move",
                             gpu->table->call_count);
    gpu_varied_send(&gpu->varied, &gpu->buffers[GPU_TERMS], gpu->table->time);
    Lowering lowering = lower(&gpu->table->motions);
    specialise(gpu->passes, lowering.steps);
    bool ok = upload(gpu, &lowering, err);
    arrfree(lowering.steps);
    arrfree(lowering.starts);
    return ok;
}

void gpu_motion_run(const GpuTable *gpu, double time) {
    gpu_varied_send(&gpu->varied, &gpu->buffers[GPU_TERMS], time);
    uint32_t count = gpu->animated_count;
    if (count > 0)
        passes_run(&gpu->scope, &PASSES[PASS_ANIMATE], count,
                   (uvec4){.x = count, .y = record_float(time)});
}
