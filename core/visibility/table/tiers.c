#include "core/visibility/table/tiers.h"

#include <stdlib.h>

#include "core/base/math/box.h"
#include "core/visibility/table/records.h"

static const double NEARLY_EQUAL = 1.001;

typedef struct {
    double size;
    uint32_t number;
} SizedCall;

// In the caller's frame. A primitive is a solid at any size, and what a leaf cannot draw at none.
static double size_of_call(const Table *table, const TableCall *call) {
    const TableRow *callee = &table->rows[call->row];
    if (callee->kind == ROW_GROUP || callee->kind >= ROW_LINE || callee->never_point)
        return NEVER_SOLID;
    return callee->kind == ROW_RULE ? record_longest_side(&call->matrix, callee->bounds) : 0;
}

static bool has_unequal_calls(const Table *table, const TableBody *body) {
    double least = INFINITY, most = 0;
    FOR_EACH_CALL (call, table, body) {
        least = fmin(least, size_of_call(table, call));
        most = fmax(most, size_of_call(table, call));
    }
    return most > least * NEARLY_EQUAL;
}

bool tiers_pay(const Table *table) {
    FOR_EACH_OF (const TableRow, row, table->rows, 0, table->row_count)
        FOR_EACH_BODY (body, table, row)
            if (row->kind == ROW_RULE && (row->cull_scale > 1 || has_unequal_calls(table, body)))
                return true;
    return false;
}

static int by_size(const void *first, const void *second) {
    const SizedCall *a = first, *b = second;
    return a->size != b->size ? a->size < b->size ? -1 : 1 : (int)a->number - (int)b->number;
}

static uint32_t side_steps(double side, double (*to_whole)(double)) {
    return (uint32_t)fmin(fmax(to_whole((side / TIER_RANGE + 1) / 2 * TIER_STEPS), 0), UINT16_MAX);
}

static uint32_t pack_sides(Box box, int axis) {
    return side_steps(vec_get(box.low, axis), floor) | side_steps(vec_get(box.high, axis), ceil)
                                                           << 16;
}

void tiers_of_body(const Table *table, const TableRow *row, const TableBody *body,
                   const CallRecord *records, TierRecord *tiers) {
    SizedCall order[TABLE_BODY_CALLS];
    bool moves = false;
    for (uint32_t c = 0; c < body->call_count; c++) {
        const TableCall *call = &table->calls[body->first_call + c];
        order[c] = (SizedCall){size_of_call(table, call), c};
        moves |= call->moves;
    }
    qsort(order, body->call_count, sizeof *order, by_size);

    // Calls that move have no order and no place, so all are in one tier that has no bound.
    Vec3 half = box_half(row->bounds);
    Box box = BOX_EMPTY;
    uint32_t mask = 0;
    for (uint32_t c = 0; c < body->call_count; c++) {
        box = box_join(box, record_call_extent(&records[order[c].number], moves));
        mask |= 1U << order[c].number;
        tiers[c] = (TierRecord){{(float)(1 / half.x), (float)(1 / half.y), (float)(1 / half.z),
                                 moves ? 0 : (float)order[c].size},
                                {pack_sides(box, 0), pack_sides(box, 1), pack_sides(box, 2), mask}};
    }
}
