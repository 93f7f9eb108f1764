#include "core/visibility/table/gpu_impostors.h"

#include <assert.h>

#include "core/visibility/table/records.h"

static_assert(sizeof(TintRecord) == SWATCH_TEXELS * sizeof(uvec4), "a swatch is a tint");
static_assert(IMPOSTOR_SWATCHES == 1 << LOBE_SWATCH_BITS, "a lobe can name any swatch");
static_assert(MOST_MATERIALS <= 1 << 8, "a material is named by a byte");
static_assert(IMPOSTOR_LOBES == 8, "a cell's lobes fill its texels");

typedef struct {
    uint16_t choices[IMPOSTOR_LOBES];
    uint32_t normals[IMPOSTOR_LOBES];
} CellRecord;

typedef struct {
    uint16_t set[4];
    float inherited, layers;
    TintRecord tint;
} MeanRecord;

typedef struct {
    uint8_t of_swatch[IMPOSTOR_SWATCHES];
    uint32_t commonest, glows;
    uint16_t shares[IMPOSTOR_SWATCHES];
} MaterialsRecord;

typedef struct {
    uint32_t views[IMPOSTOR_VIEWS][4];
    CellRecord cells[IMPOSTOR_CELLS];
    TintRecord swatches[IMPOSTOR_SWATCHES];
    MeanRecord means[IMPOSTOR_FACES];
    MaterialsRecord materials;
} ImpostorRecord;

static_assert(sizeof(ImpostorRecord) == IMPOSTOR_TEXELS * sizeof(uvec4), "as the shaders have it");

void gpu_impostors_init(GpuImpostors *gpu, const Scope *outer) {
    *gpu = (GpuImpostors){
        .buffers = {[GPU_IMPOSTORS] = {.name = "impostors", .format = GL_RGBA32UI},
                    [GPU_CALLEE_IMPOSTORS] = {.name = "callee_impostors", .format = GL_RGBA32UI}},
        .scope = {outer->passes, gpu->buffers, GPU_IMPOSTOR_BUFFERS, outer}};
}

void gpu_impostors_finish(GpuImpostors *gpu) {
    scope_finish(&gpu->scope);
    for (int style = 0; style < POINT_STYLES; style++)
        impostors_finish(&gpu->sets[style]);
}

static uint32_t steps_of(double share, uint32_t most) {
    return (uint32_t)(lesser(greater(share, 0), 1) * most + 0.5);
}

static uint32_t top_half(double value) {
    return (record_float(value) + 0x8000U) & 0xffff0000U;
}

static uint32_t record_haze(const Cell *cell) {
    return top_half(cell->extinction) | steps_of(cell->near, UINT8_MAX) << 8 |
           steps_of(cell->far, UINT8_MAX);
}

static uint32_t record_core(Core core, Vec3 half) {
    uint32_t word = steps_of(core.scale, CORE_STEPS) << 24;
    for (int axis = 0; axis < 3 && core.scale < 1; axis++) {
        double room = vec_get(half, axis) * (1 - core.scale);
        word |= steps_of((vec_get(core.centre, axis) / room + 1) / 2, CORE_STEPS) << 8 * axis;
    }
    return word;
}

static CellRecord record_cell(const Cell *cell) {
    const uint32_t whole = UINT16_MAX >> LOBE_SWATCH_BITS;
    CellRecord record = {0};
    double sum = 0;
    for (uint32_t i = 0; i < IMPOSTOR_LOBES; i++) {
        const Lobe *lobe = &cell->lobes[i];
        sum = i + 1 < cell->lobe_count ? sum + lobe->share : 1;
        record.choices[i] = (uint16_t)(steps_of(sum, whole) << LOBE_SWATCH_BITS | lobe->swatch);
        for (int axis = 0; axis < 3; axis++) // in an even number of steps, so that 0 is exact
            record.normals[i] |=
                steps_of((lobe->normal[axis] + 1) / 2, (1U << LOBE_NORMAL_BITS) - 2)
                << axis * LOBE_NORMAL_BITS;
    }
    return record;
}

static MaterialsRecord record_materials(const Impostor *impostor, const Table *table) {
    MaterialsRecord record = {.glows = impostor_glow(impostor, table) > 0};
    double sum = 0, shares[MOST_MATERIALS] = {0};
    for (uint32_t i = 0; i < IMPOSTOR_SWATCHES; i++) {
        const Swatch *swatch = &impostor->swatches[i];
        sum = i + 1 < impostor->swatch_count ? sum + swatch->share : 1;
        record.shares[i] = (uint16_t)steps_of(sum, UINT16_MAX);
        record.of_swatch[i] = (uint8_t)swatch->material;
        if ((shares[swatch->material] += swatch->share) > shares[record.commonest])
            record.commonest = swatch->material;
    }
    return record;
}

static void record_impostor(ImpostorRecord *record, const Impostor *impostor, const Table *table) {
    record->materials = record_materials(impostor, table);
    for (int view = 0; view < IMPOSTOR_VIEWS; view++) {
        record->views[view][3] =
            record_core(impostor->cores[impostor_direction(view)], impostor->half);
        for (int axis = 0; axis < 3; axis++)
            record->views[view][axis] = record_haze(&impostor->cells[impostor_cell(view, axis)]);
    }
    for (int i = 0; i < IMPOSTOR_CELLS; i++)
        record->cells[i] = record_cell(&impostor->cells[i]);
    for (uint32_t i = 0; i < impostor->swatch_count; i++) {
        Tint tint = swatch_tint(&impostor->swatches[i]);
        record->swatches[i] = record_tint(&tint);
    }
    for (int face = 0; face < IMPOSTOR_FACES; face++) {
        const MeanColor *mean = &impostor->means[face];
        record->means[face] = (MeanRecord){.inherited = mean->inherited,
                                           .layers = impostor->layers,
                                           .tint = record_tint(&mean->tint)};
        for (int i = 0; i < 4; i++)
            record->means[face].set[i] =
                (uint16_t)steps_of(i < 3 ? vec_get(mean->set, i) : mean->set_alpha, UINT16_MAX);
    }
}

static bool send_callees(GpuImpostors *gpu, const Table *table, const Impostors *set, Error *err) {
    size_t count = (set->list ? table->call_count : 0) + CALL_PADDING;
    uvec4 *records = g_new0(uvec4, count);
    for (uint32_t i = 0; set->list && i < table->call_count; i++) {
        ImpostorRef ref = set->lineup.rows[table->calls[i].row].ref;
        const Impostor *lowest = &set->list[ref.first];
        uint32_t words[3];
        for (int axis = 0; axis < 3; axis++)
            words[axis] = top_half(vec_get(lowest->half, axis)) |
                          steps_of(vec_get(lowest->facing, axis), UINT8_MAX);
        records[i] =
            (uvec4){words[0], words[1], words[2], ref.first << 16 | (MAX(ref.levels, 1) - 1)};
    }
    bool sent =
        buffer_upload(&gpu->buffers[GPU_CALLEE_IMPOSTORS], records, count * sizeof *records, err);
    g_free(records);
    return sent;
}

static int point_colors_of(const Impostors *set) {
    int most = POINTS_PLAIN;
    FOR_EACH_OF (const Impostor, impostor, set->list, 0, set->lineup.impostor_count) {
        FOR_EACH_OF (const MeanColor, mean, impostor->means, 0, IMPOSTOR_FACES) {
            if (mean->set_alpha > 0)
                return POINTS_MIXED;
            most = tint_changes(&mean->tint) ? POINTS_TINTED : most;
        }
    }
    return most;
}

bool gpu_impostors_send(GpuImpostors *gpu, const AnimatedTable *animated, double time,
                        PointStyle style, Error *err) {
    // Live frames and solid ones differ only in what they make of motion.
    Impostors *set =
        &gpu->sets[style == POINTS_LIVE && !animated->scene->moves ? POINTS_SOLID : style];
    impostors_update(set, animated, time, style);
    if (gpu->sent == set && gpu->sent_edition == set->edition)
        return true;
    uint32_t count = set->lineup.impostor_count;
    ImpostorRecord *records = g_new0(ImpostorRecord, count + 1);
    for (uint32_t i = 0; i < count; i++)
        record_impostor(&records[i], &set->list[i], &animated->table);
    bool sent =
        buffer_upload(&gpu->buffers[GPU_IMPOSTORS], records, (count + 1) * sizeof *records, err);
    g_free(records);
    if (!sent || !send_callees(gpu, &animated->table, set, err))
        return false;
    gpu->point_colors = style == POINTS_POROUS ? POINTS_MIXED : point_colors_of(set);
    gpu->least_cover = 1;
    for (uint32_t i = 0; i < count; i++)
        gpu->least_cover = fminf(gpu->least_cover, set->list[i].cover);
    gpu->sent = set;
    gpu->sent_edition = set->edition;
    return true;
}
