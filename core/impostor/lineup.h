// Which rows get impostors, in what order, and what must be known of each beforehand.
#pragma once

#include "core/base/graph.h"
#include "core/impostor/impostor.h"

typedef struct {
    ImpostorRef ref;
    bool borrowed; // the impostors are those of an earlier row that is much like it
    // The area of its objects, as a share of that of the row whose impostors it has.
    float density;
    // A colour that its nodes have, with the greatest alpha that any has. Impostors are exact for
    // this colour, and close for others.
    Hsva color;
    bool hairy;   // a line or a dot lies below it, which is a pixel wide and so fills a point
    bool chained; // it starts a long chain of calls that hardly shrink
} RowPlan;

typedef struct {
    RowPlan *rows;
    Components components; // callees and successors first
    uint32_t impostor_count;
} Lineup;

Lineup lineup_make(const Table *table, double time);
void lineup_finish(Lineup *lineup); // accepts a zeroed one

// Of a call's bounds, in its caller's frame.
static inline double bounds_longest_side(Box bounds, const Affine *matrix) {
    Vec3 half = box_half(bounds);
    return 2 * greater(vec_length(matrix->axis[0]) * half.x,
                       greater(vec_length(matrix->axis[1]) * half.y,
                               vec_length(matrix->axis[2]) * half.z));
}

static inline double body_chance(const Table *table, const TableRow *row, const TableBody *body) {
    double before = body == &table->bodies[row->first_body] ? -1.0 : body[-1].threshold;
    return (body->threshold - before) * 0x1p-32;
}

// Whether its nodes differ by chance.
static inline bool row_is_random(const Table *table, const TableRow *row) {
    bool random = row->body_count > 1;
    FOR_EACH_CALL (call, table, &table->bodies[row->first_body])
        random |= call->varies;
    return random;
}
