#include "core/scene/draft.h"

#include <string.h>

#include "core/base/containers.h"
#include "core/scene/box.h"

void draft_finish(Draft *draft) {
    Table *table = &draft->table;
    arrfree(table->rows);
    arrfree(table->bodies);
    arrfree(table->calls);
    arrfree(table->tints);
    arrfree(table->motions.records);
    arrfree(table->motions.steps);
    arrfree(table->motions.frames);
    arrfree(draft->sources);
    hmfree(draft->known_tints);
    *draft = (Draft){0};
}

uint32_t draft_add_row(Draft *draft, RowKind kind) {
    TableRow row = {.kind = kind, .bounds = BOX_UNIT, .reach = 1, .point_tint = TINT_NONE};
    arrput(draft->table.rows, row);
    return draft->table.row_count++;
}

void draft_add_body(Draft *draft, uint32_t row, uint32_t threshold, BodySource source) {
    Table *table = &draft->table;
    if (table->rows[row].body_count++ == 0)
        table->rows[row].first_body = table->body_count;
    arrput(table->bodies, ((TableBody){threshold, table->call_count, 0}));
    arrput(draft->sources, source);
    table->body_count++;
}

void draft_add_call(Draft *draft, const TableCall *call) {
    Table *table = &draft->table;
    arrput(table->calls, *call);
    table->call_count++;
    table->bodies[table->body_count - 1].call_count++;
}

TableCall draft_plain_call(uint32_t row, const Affine *frame, uint32_t ordinal) {
    return (TableCall){.frame = *frame, .row = row, .ordinal = ordinal, .tint = TINT_NONE};
}

static void add_grid_lines(Draft *draft, uint32_t row) {
    uint32_t line = draft_shape_row(draft, ROW_LINE);
    draft_add_body(draft, row, UINT32_MAX, NO_SOURCE);
    for (int i = 0; i < SHAPE_GRID_LINES; i++) {
        Shape shape = shape_grid_line(i);
        TableCall call = draft_plain_call(line, &shape.frame, (uint32_t)i);
        draft_add_call(draft, &call);
    }
}

uint32_t draft_shape_row(Draft *draft, RowKind kind) {
    if (draft->shape_rows[kind])
        return draft->shape_rows[kind] - 1;
    uint32_t index = draft_add_row(draft, kind);
    draft->shape_rows[kind] = index + 1;
    draft->table.has_hairlines |= kind == ROW_LINE || kind == ROW_DOT;
    TableRow *row = &draft->table.rows[index];
    if (kind == ROW_TRIANGLE || kind == ROW_LINE)
        row->bounds = shape_pad_bounds(shape_box(row, &AFFINE_IDENTITY));
    if (kind == ROW_GROUP)
        add_grid_lines(draft, index);
    return index;
}

uint32_t draft_add_tint(Draft *draft, const Tint *tint) {
    arrput(draft->table.tints, *tint);
    return draft->table.tint_count++;
}

uint32_t draft_share_tint(Draft *draft, const Tint *tint) {
    if (!tint_changes(tint))
        return TINT_NONE;
    TintEntry entry; // keys are compared as bytes, so their padding must be cleared
    memset(&entry, 0, sizeof entry);
    memcpy(&entry.key, tint, offsetof(Tint, random) + sizeof tint->random);
    ptrdiff_t known = hmgeti(draft->known_tints, entry.key);
    if (known >= 0)
        return draft->known_tints[known].value;
    entry.value = draft_add_tint(draft, tint);
    hmputs(draft->known_tints, entry);
    return entry.value;
}

Tint table_call_tint(const Table *table, const TableCall *call) {
    return call->tint == TINT_NONE       ? TINT_UNCHANGED
           : call->tint == TINT_ABSOLUTE ? tint_constant(call->color)
                                         : table->tints[call->tint];
}
