#include "core/tree/gpu_motion.h"

#include <assert.h>
#include <stdlib.h>

#include "core/tree/records.h"

static_assert(STEP_MOVE == MOTION_MOVE && STEP_REPEAT == MOTION_REPEAT, "operations agree");
static_assert(MOTION_RANDS == 4 && MOTION_LOOPS == 4, "each fills one texel");

static MotionRecord record_motion(const Table *table, const Motion *motion, const Affine *inward) {
    const uint32_t *counts = motion->repetitions;
    const float *rand = motion->rand;
    MotionRecord record = {
        .call = motion->call,
        .first_step = motion->first_step,
        .step_count = motion->step_count,
        .base_tint = motion->base_tint == TINT_NONE ? NONE : motion->base_tint + 1,
        .repetitions = {counts[0], counts[1], counts[2], counts[3]},
        .rand = {rand[0], rand[1], rand[2], rand[3]},
    };
    Affine cube = affine_from_box(table->rows[table->calls[motion->call].row].bounds);
    Affine before = affine_compose(inward, &motion->before);
    Affine after = affine_compose(&table->motions.frames[motion->after], &cube);
    record_frame(record.before, &before);
    record_frame(record.after, &after);
    return record;
}

static void make_motions(const Table *table, void *records) {
    for (const TableRow *row = table->rows; row < table->rows + table->row_count; row++) {
        Affine inward = record_inward(row);
        for (uint32_t b = 0; b < row->body_count; b++) {
            const TableBody *body = &table->bodies[row->first_body + b];
            for (uint32_t c = body->first_call; c < body->first_call + body->call_count; c++) {
                if (!table->calls[c].moves)
                    continue;
                uint32_t index = motion_index(&table->motions, c);
                ((MotionRecord *)records)[index] =
                    record_motion(table, &table->motions.records[index], &inward);
            }
        }
    }
}

static void make_steps(const Table *table, void *records) {
    for (uint32_t i = 0; i < table->motions.step_count; i++) {
        const MotionStep *step = &table->motions.steps[i];
        ((StepRecord *)records)[i] =
            (StepRecord){(uint32_t)step->op | step->index << STEP_INDEX_SHIFT, (float)step->a,
                         (float)step->b, (float)step->c};
    }
}

static void make_frames(const Table *table, void *records) {
    for (size_t i = 0; i < table->motions.frame_count; i++)
        record_frame((vec4 *)records + 3 * i, &table->motions.frames[i]);
}

static bool upload(GpuTable *gpu, int which, size_t size, void (*make)(const Table *, void *),
                   Error *err) {
    void *records = calloc(1, size + 1);
    if (!records)
        return error_out_of_memory(err);
    make(gpu->table, records);
    bool ok = buffer_upload(&gpu->buffers[which], records, size, err);
    free(records);
    return ok;
}

static int stack_change(MotionOp op) {
    if (op == MOTION_PUSH)
        return 1;
    if (op >= MOTION_ADD && op <= MOTION_BLEND)
        return -1;
    return op == MOTION_MATRIX ? -9 : op == MOTION_REFLECT ? -3 : 0;
}

// A branch costs as much on some drivers when it is not taken, so the pass gets only the operations
// and the stack that the scene uses.
static void specialise(const GpuTable *gpu) {
    const Motions *motions = &gpu->table->motions;
    int operations = 0;
    int deepest = 2;
    for (uint32_t m = 0; m < motions->record_count; m++) {
        const Motion *motion = &motions->records[m];
        int depth = 0;
        for (uint32_t i = 0; i < motion->step_count; i++) {
            MotionOp op = motions->steps[motion->first_step + i].op;
            operations |= 1 << op;
            depth += stack_change(op);
            deepest = depth > deepest ? depth : deepest;
        }
    }
    passes_define(gpu->passes, "MOTION_OPS", operations);
    passes_define(gpu->passes, "MOTION_STACK", deepest);
}

bool gpu_motion_upload(GpuTable *gpu, Error *err) {
    const Motions *motions = &gpu->table->motions;
    if (motions->record_count == 0)
        return true;
    if (gpu->buffers[GPU_CALLS].size > buffer_limit(GL_RGBA32UI))
        return error_machine(err, "the driver's buffers are too small for %u calls that move",
                             gpu->table->call_count);
    specialise(gpu);
    return upload(gpu, GPU_MOTIONS, motions->record_count * sizeof(MotionRecord), make_motions,
                  err) &&
           upload(gpu, GPU_STEPS, motions->step_count * sizeof(StepRecord), make_steps, err) &&
           upload(gpu, GPU_FIXED_FRAMES, motions->frame_count * sizeof(vec4[3]), make_frames, err);
}

void gpu_motion_run(const GpuTable *gpu, double time) {
    uint32_t count = gpu->table->motions.record_count;
    if (count > 0)
        passes_run(gpu->passes, &(PassDesc){.name = "animate",
                                            .scope = &gpu->scope,
                                            .args = {count, record_float(time)},
                                            .items = count});
}
