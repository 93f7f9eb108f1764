#include "core/visibility/table/gpu_table.h"

#include <glib.h>

#include "core/base/math/box.h"
#include "core/visibility/table/gpu_varied.h"
#include "core/visibility/table/records.h"
#include "core/visibility/table/tiers.h"

// Records go up in batches, so that two million calls are never in memory twice.
enum { BATCH = 256 };

static void make_body(const GpuTable *gpu, size_t index, void *record) {
    const TableBody *body = &gpu->table->bodies[index];
    ((uint32_t *)record)[0] = body->threshold;
    ((uint32_t *)record)[1] = record_body(body);
}

static void make_color(const GpuTable *gpu, size_t index, void *record) {
    *(ColorRecord *)record = record_color(gpu->table, &gpu->table->calls[index]);
}

static void make_tint(const GpuTable *gpu, size_t index, void *record) {
    static const Tint UNCHANGED = {.hue_scale = 1, .scale = {1, 1, 1}, .high = {1, 1, 1}};
    *(TintRecord *)record = record_tint(index ? &gpu->table->tints[index - 1] : &UNCHANGED);
}

// There is one for every byte, since the surface of an empty pixel may name any.
static void make_material(const GpuTable *gpu, size_t index, void *record) {
    Material material =
        index < gpu->table->material_count ? gpu->table->materials[index] : (Material){0};
    *(vec4 *)record =
        (vec4){(float)material.kind, material.roughness, material.mirror, material.dimming};
}

static void make_diagonal(const GpuTable *gpu, size_t index, void *record) {
    Vec3 half = box_half(gpu->table->rows[gpu->table->calls[index].row].bounds);
    Vec3 diagonal = table_call_diagonal(gpu->table, &gpu->table->calls[index]);
    *(vec4 *)record = (vec4){(float)(diagonal.x / half.x), (float)(diagonal.y / half.y),
                             (float)(diagonal.z / half.z), 0};
}

// Zeros follow the records, as far as a pass may read past the last call.
static bool upload(GpuTable *gpu, int which, size_t count, size_t size,
                   void (*make)(const GpuTable *gpu, size_t index, void *record), Error *err) {
    Buffer *buffer = &gpu->buffers[which];
    if (!buffer_reserve(buffer, (count + CALL_PADDING) * size, err))
        return false;
    buffer_fill(buffer, count * size, CALL_PADDING * size, 0);
    TintRecord batch[BATCH]; // as large as any record
    for (size_t first = 0; make && first < count; first += BATCH) {
        size_t made = MIN(count - first, BATCH);
        for (size_t i = 0; i < made; i++)
            make(gpu, first + i, (char *)batch + i * size);
        buffer_write(buffer, first * size, made * size, batch);
    }
    return true;
}

static void write_calls_of(const GpuTable *gpu, const TableRow *row) {
    const Table *table = gpu->table;
    Affine inward = record_inward(row);
    if (gpu->wrong_transform)
        inward.origin.x += 0.1;
    FOR_EACH_BODY (body, table, row) {
        CallRecord records[TABLE_BODY_CALLS];
        CallBox boxes[TABLE_BODY_CALLS];
        VariedRecord varied[TABLE_BODY_CALLS];
        bool varies = false;
        for (uint32_t c = 0; c < body->call_count; c++) {
            const TableCall *call = &table->calls[body->first_call + c];
            uint32_t program = call->varies ? varied_program(&gpu->varied, table, call) : 0;
            records[c] = record_call(table, call, &inward,
                                     gpu->row_flags[call->row] | program << FLAG_PROGRAM_SHIFT);
            boxes[c] = record_call_box(&records[c], call->moves);
            varied[c] =
                call->varies
                    ? record_varied(table, table_motion(table, body->first_call + c), &inward)
                    : (VariedRecord){0};
            varies |= call->varies;
        }
        if (varies)
            buffer_write(&gpu->buffers[GPU_VARIED], body->first_call * sizeof *varied,
                         body->call_count * sizeof *varied, varied);
        BodyTraits traits = record_body_traits(table, row, body);
        buffer_write(&gpu->buffers[GPU_BODY_TRAITS], body->first_call * sizeof traits,
                     body->call_count ? sizeof traits : 0, &traits);
        buffer_write(&gpu->buffers[GPU_CALL_BOXES], body->first_call * sizeof *boxes,
                     body->call_count * sizeof *boxes, boxes);
        buffer_write(&gpu->buffers[GPU_CALLS], body->first_call * sizeof *records,
                     body->call_count * sizeof *records, records);
        if (gpu->has_tiers) {
            TierRecord tiers[TABLE_BODY_CALLS];
            tiers_of_body(table, row, body, records, tiers);
            buffer_write(&gpu->buffers[GPU_TIERS], body->first_call * sizeof *tiers,
                         body->call_count * sizeof *tiers, tiers);
        }
    }
}

static bool has_size_limits(const Table *table) {
    return table->min_size > 0 || table->max_size > 0;
}

bool gpu_table_send_calls(GpuTable *gpu, Error *err) {
    const Table *table = gpu->table;
    size_t diagonals = has_size_limits(table) ? table->call_count : 0;
    size_t tiers = gpu->has_tiers ? table->call_count : 0;
    size_t varied = gpu->varied.programs ? table->call_count : 0;
    if (!upload(gpu, GPU_VARIED, varied, sizeof(VariedRecord), NULL, err) ||
        !upload(gpu, GPU_CALLS, table->call_count, sizeof(CallRecord), NULL, err) ||
        !upload(gpu, GPU_CALL_BOXES, table->call_count, sizeof(CallBox), NULL, err) ||
        !upload(gpu, GPU_BODY_TRAITS, table->call_count, sizeof(BodyTraits), NULL, err) ||
        !upload(gpu, GPU_TIERS, tiers, sizeof(TierRecord), NULL, err) ||
        !upload(gpu, GPU_DIAGONALS, diagonals, sizeof(vec4), make_diagonal, err) ||
        !upload(gpu, GPU_TINTS, table->tint_count + 1, sizeof(TintRecord), make_tint, err))
        return false;
    for (uint32_t i = 0; i < table->row_count; i++)
        gpu->row_flags[i] = record_row_flags(table, &table->rows[i]);
    for (uint32_t i = 0; i < table->row_count; i++)
        write_calls_of(gpu, &table->rows[i]);
    gpu->revision = table->revision;
    gpu->time = NAN;
    return true;
}

static bool keeps_axes(const Affine *matrix) {
    for (int i = 0; i < 3; i++) {
        Vec3 axis = matrix->axis[i];
        if (fabs(axis.x) + fabs(axis.y) + fabs(axis.z) > vec_largest(axis) * (1 + 1e-12))
            return false;
    }
    return true;
}

static bool call_keeps_axes(const Table *table, const TableCall *call) {
    if (!call->moves)
        return keeps_axes(&call->matrix);
    const Motions *motions = &table->motions;
    const Motion *motion = table_motion(table, (uint32_t)(call - table->calls));
    bool keeps = keeps_axes(&motion->before) && keeps_axes(&motions->matrices[motion->after]);
    FOR_EACH_OF (const MotionStep, step, motions->steps, motion->first_step, motion->step_count) {
        if (step->kind == MOTION_MATRIX)
            keeps &= keeps_axes(&motions->matrices[step->index]);
        if (step->kind != MOTION_OPERATOR)
            continue;
        OperatorKind kind = step->grammar->operators[step->index].kind;
        keeps &= kind != OP_ROTATE && kind != OP_MATRIX && kind != OP_REFLECT;
    }
    return keeps;
}

static int shares(int whole, int parts) {
    return (whole + parts - 1) / parts;
}

void gpu_table_size_batches(const GpuTable *gpu, bool wide) {
    const Table *table = gpu->table;
    int points = 0, carved = 0;
    FOR_EACH_OF (const TableBody, body, table->bodies, 0, table->body_count) {
        int own = __builtin_popcount(record_carved(table, body));
        carved = MAX(carved, own);
        points = MAX(points, (int)body->call_count - own);
    }
    // As few batches as there can be, and all alike. An aligned point takes half the registers.
    int most = wide ? 4 : 24;
    int load = carved + (gpu->aligned ? shares(points, 2) : points);
    int turns = MAX(shares(load, most), 1);
    passes_define(gpu->passes, "SORTED_LEAVES", (wide ? 2 : 8) * (int)GROUP_SIZE);
    passes_define(gpu->passes, "CARVED_BATCH", shares(carved, turns));
    passes_define(gpu->passes, "POINT_BATCH", MAX(shares(points, turns), 1));
}

// On some drivers a branch costs as much when it is not taken.
static void specialise(GpuTable *gpu) {
    const Table *table = gpu->table;
    unsigned shapes = 0;
    bool aligned = true;
    bool reaching = table->motions.timed;
    for (const TableCall *call = table->calls; call < table->calls + table->call_count; call++) {
        shapes |= 1U << table->rows[call->row].kind;
        aligned = aligned && call_keeps_axes(table, call);
    }
    bool chains = false;
    FOR_EACH_OF (const TableRow, row, table->rows, 0, table->row_count) {
        reaching |= row->cull_scale > 1;
        FOR_EACH_BODY (body, table, row)
            chains = chains || (row->kind == ROW_RULE && record_tail(table, row, body));
    }
    passes_define(gpu->passes, "CHAINS", chains);
    // A size limit must be tested at each node.
    passes_define(gpu->passes, "RELAYS", table->motions.located && !has_size_limits(table));
    passes_define(gpu->passes, "SHAPES", (int)(shapes >> ROW_BOX << ROW_BOX));
    passes_define(gpu->passes, "TINTS", table->tint_count > 0);
    passes_define(gpu->passes, "SIZE_LIMITS", has_size_limits(table));
    passes_define(gpu->passes, "ALIGNED", aligned);
    passes_define(gpu->passes, "REACH", reaching);
    gpu->has_tiers = tiers_pay(table);
    passes_define(gpu->passes, "TIERS", gpu->has_tiers);
    gpu->aligned = aligned;
    gpu->has_lines = shapes >> ROW_LINE & 1;
    gpu->has_primitives = shapes >> ROW_BOX;
}

bool gpu_table_init(GpuTable *gpu, Passes *passes, const Table *table, bool wrong_transform,
                    Error *err) {
    *gpu = (GpuTable){
        .passes = passes,
        .table = table,
        .buffers =
            {
                [GPU_CALLS] = {.name = "calls", .format = GL_RGBA32UI, .implied = true},
                [GPU_CALL_BOXES] = {.name = "call_boxes", .format = GL_RGBA32UI},
                [GPU_BODY_TRAITS] = {.name = "body_traits", .format = GL_RGBA32UI},
                [GPU_TIERS] = {.name = "tiers", .format = GL_RGBA32UI},
                [GPU_BODIES] = {.name = "bodies", .format = GL_RG32UI},
                [GPU_COLORS] = {.name = "call_colors", .format = GL_RGBA32UI},
                [GPU_TINTS] = {.name = "tints", .format = GL_RGBA32F, .implied = true},
                [GPU_POOL] = {.name = "pool", .format = GL_RGBA32F},
                [GPU_MATERIALS] = {.name = "materials", .format = GL_RGBA32F},
                [GPU_DIAGONALS] = {.name = "diagonals", .format = GL_RGBA32F},
                [GPU_MOTIONS] = {.name = "motions", .format = GL_RGBA32UI},
                [GPU_STEPS] = {.name = "steps", .format = GL_RGBA32UI},
                [GPU_FIXED_MATRICES] = {.name = "fixed_matrices", .format = GL_RGBA32UI},
                [GPU_VARIED] = {.name = "varied_calls", .format = GL_RGBA32UI},
                [GPU_TERMS] = {.name = "terms", .format = GL_RGBA32F},
            },
        .scope = {passes, gpu->buffers, GPU_TABLE_BUFFERS, NULL},
        .row_flags = g_new0(uint32_t, table->row_count),
        .translucent = table_is_translucent(table) || table_has_glass(table),
        .wrong_transform = wrong_transform,
    };
    specialise(gpu);
    return gpu_varied_init(&gpu->varied, table, passes, &gpu->buffers[GPU_TERMS], err) &&
           gpu_table_send_calls(gpu, err) &&
           upload(gpu, GPU_BODIES, table->body_count, 2 * sizeof(uint32_t), make_body, err) &&
           upload(gpu, GPU_COLORS, table->call_count, sizeof(ColorRecord), make_color, err) &&
           upload(gpu, GPU_MATERIALS, MOST_MATERIALS, sizeof(vec4), make_material, err) &&
           buffer_upload(&gpu->buffers[GPU_POOL], table->pool,
                         arrlenu(table->pool) * sizeof *table->pool, err);
}

void gpu_table_finish(GpuTable *gpu) {
    scope_finish(&gpu->scope);
    g_free(gpu->row_flags);
    varied_code_finish(&gpu->varied);
}
