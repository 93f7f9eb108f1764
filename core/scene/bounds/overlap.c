#include "core/scene/bounds/overlap.h"

#include <assert.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/bounds/bounds.h"
#include "core/scene/call/probe.h"
#include "core/scene/table/shape.h"

static double room_of(const TableRow *row) {
    return pow(box_longest(row->bounds), 3);
}

// The matrix of a call that varies is only one of many, and the same one in every row of a chain.
static double typical_stretch(const Table *table, const TableCall *call) {
    enum { SAMPLES = 16 };
    double stretch = shape_stretch(&call->matrix);
    if (!call->varies || stretch < BOUNDS_SHRINKING || row_is_shape(&table->rows[call->row]))
        return stretch;
    const Motion *motion = table_motion(table, (uint32_t)(call - table->calls));
    if (!call->located && !motion_has_random_size(motion))
        return stretch;
    double sum = 0;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        Affine matrix = table_sample_call(table, call, sample);
        sum += shape_stretch(&matrix);
    }
    return fmin(sum / SAMPLES, stretch);
}

// A call that shrinks counts once, since it ends as one point.
static double volume_of(const Table *table, const double *volumes, const TableBody *body) {
    double volume = 0;
    FOR_EACH_CALL (call, table, body) {
        double stretch = typical_stretch(table, call);
        double below = volumes[call->row];
        if (stretch < BOUNDS_SHRINKING)
            below = fmin(below, room_of(&table->rows[call->row]));
        volume += stretch * stretch * stretch * below;
    }
    return volume;
}

static double expected_volume(const Table *table, const double *volumes, const TableRow *row) {
    double volume = 0;
    double before = 0;
    FOR_EACH_BODY (body, table, row) {
        volume += (body->threshold - before) / UINT32_MAX * volume_of(table, volumes, body);
        before = body->threshold;
    }
    return volume;
}

uint32_t overlap_find(const Table *table) {
    AUTO_ARRAY double *volumes = NULL;
    for (uint32_t row = 0; row < table->row_count; row++)
        arrput(volumes, room_of(&table->rows[row]));
    assert(volumes); // there is a top row
    g_auto(Components) components = bounds_components(table);
    uint32_t found = NO_ROW;
    for (size_t i = 0; i < arrlenu(components.list) && found == NO_ROW; i++) {
        uint32_t index = components.order[components.list[i].first];
        const TableRow *row = &table->rows[index];
        if (components.list[i].cyclic || row_is_shape(row))
            continue;
        volumes[index] = expected_volume(table, volumes, row);
        if (volumes[index] > MOST_OVERLAP * room_of(row))
            found = index;
    }
    return found;
}
