#include "core/scene/table/graft.h"

#define APPEND(to, from, count)                                                                    \
    ((count) ? memcpy(arraddnptr(to, count), from, (count) * sizeof *(from)) : NULL)

// Each takes the table as it was before, whose counts are what the piece's indices go up by.

static void graft_rows(Table *table, const Table *before, const Table *piece,
                       const uint32_t *materials) {
    APPEND(table->rows, piece->rows, piece->row_count);
    APPEND(table->bodies, piece->bodies, piece->body_count);
    FOR_EACH_OF (TableRow, row, table->rows, before->row_count, piece->row_count) {
        row->first_body += before->body_count;
        row->successor += row->successor == NO_ROW ? 0 : before->row_count;
        row->material = materials[row->material];
    }
    FOR_EACH_OF (TableBody, body, table->bodies, before->body_count, piece->body_count)
        body->first_call += before->call_count;
    table->row_count += piece->row_count;
    table->body_count += piece->body_count;
    table->has_hairlines |= piece->has_hairlines;
}

static void graft_calls(Table *table, const Table *before, const Table *piece, uint32_t pool) {
    APPEND(table->calls, piece->calls, piece->call_count);
    APPEND(table->tints, piece->tints, piece->tint_count);
    FOR_EACH_OF (TableCall, call, table->calls, before->call_count, piece->call_count) {
        call->row += before->row_count;
        call->tint += call->tint < TINT_ABSOLUTE ? before->tint_count : 0;
    }
    FOR_EACH_OF (Tint, tint, table->tints, before->tint_count, piece->tint_count)
        tint->pool += tint->random ? pool : 0;
    table->call_count += piece->call_count;
    table->tint_count += piece->tint_count;
}

static void graft_motions(Motions *motions, const Table *before, const Motions *piece,
                          uint32_t pool, const Affine *inward) {
    APPEND(motions->records, piece->records, piece->record_count);
    APPEND(motions->steps, piece->steps, piece->step_count);
    APPEND(motions->matrices, piece->matrices, piece->matrix_count);
    FOR_EACH_OF (Motion, motion, motions->records, motions->record_count, piece->record_count) {
        motion->call += before->call_count;
        motion->first_step += motions->step_count;
        motion->after += motion->after ? motions->matrix_count : 0;
        motion->base_tint += motion->base_tint == TINT_NONE ? 0 : before->tint_count;
        motion->pool += pool;
        motion->own_world = affine_compose(&motion->own_world, inward);
    }
    FOR_EACH_OF (MotionStep, step, motions->steps, motions->step_count, piece->step_count)
        step->index += step->kind == MOTION_MATRIX ? motions->matrix_count : 0;
    motions->record_count += piece->record_count;
    motions->step_count += piece->step_count;
    motions->matrix_count += piece->matrix_count;
    motions->fades |= piece->fades;
    motions->located |= piece->located;
    motions->timed |= piece->timed;
}

// The calls of the top level start from the piece's own seed. They may lie below groups.
static void keep_seed(Table *table, uint32_t row, uint32_t seed) {
    FOR_EACH_OF (TableCall, call, table->calls,
                 table->bodies[table->rows[row].first_body].first_call,
                 table->bodies[table->rows[row].first_body].call_count) {
        if (call->seeding.passes && table->rows[call->row].kind == ROW_GROUP)
            keep_seed(table, call->row, seed);
        else
            call->seeding = (Seeding){call->seeding.step + seed, call->seeding.passes, true};
    }
}

uint32_t table_graft(TableBuilder *builder, const TableBuilder *piece, const uint32_t *materials,
                     const Affine *inward) {
    Table *table = &builder->table;
    const Table before = *table, *own = &piece->table;
    uint32_t pool = arrcount(table->pool);
    APPEND(table->pool, own->pool, arrlenu(own->pool));
    APPEND(builder->sources, piece->sources, own->body_count);
    graft_rows(table, &before, own, materials);
    graft_calls(table, &before, own, pool);
    graft_motions(&table->motions, &before, &own->motions, pool, inward);
    uint32_t top = before.row_count + own->top_row;
    keep_seed(table, top, own->top_seed);
    table->rows[top].kind = ROW_RULE;
    table->rows[top].starts_world = true;
    FOR_EACH_OF (const TableCall, call, table->calls, before.call_count, own->call_count)
        if (call->seeding.passes)
            table->rows[call->row].kind = ROW_RULE;
    return top;
}
