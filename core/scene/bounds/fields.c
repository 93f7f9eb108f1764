#include "core/scene/bounds/fields.h"

#include <glib.h>

#include "core/scene/bounds/bounds.h"

// Each such call then costs a node in every frame, so a scene with more keeps only a few together.
static const double MOST_IN_SCENE = 1 << 22, MOST_IN_RULE = 16;

typedef struct {
    double patches; // at most how many such calls its subtree makes
    bool located;   // some call below uses its position
} Below;

static bool makes_patches(const Motion *motion) {
    const Grammar *grammar = motion->grammar;
    const Statement *call = motion_statement(motion);
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            if (op->uses & USES_POSITION && (op->kind == OP_SCALE || !operator_is_geometric(op)))
                return true;
    return false;
}

static Below below_row(const Table *table, const Below *known, const TableRow *row) {
    Below below = {0};
    FOR_EACH_BODY (body, table, row) {
        double patches = 0;
        FOR_EACH_CALL (call, table, body) {
            patches += known[call->row].patches +
                       (call->located &&
                        makes_patches(table_motion(table, (uint32_t)(call - table->calls))));
            below.located |= call->located || known[call->row].located;
        }
        below.patches = greater(below.patches, patches);
    }
    return below;
}

static bool moves_frame(const Table *table, uint32_t call) {
    if (!table->calls[call].moves)
        return false;
    const Motion *motion = table_motion(table, call);
    const Statement *statement = motion_statement(motion);
    return statement_still_loops(motion->grammar, statement, USES_TIME) < statement->loop_count;
}

void fields_mark(Table *table) {
    if (!table->motions.located)
        return;
    g_auto(Components) components = bounds_components(table);
    Below *known = g_new0(Below, table->row_count);
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        Below all = {0};
        FOR_EACH_OF (const uint32_t, row, components.order, component->first, component->count) {
            Below own = below_row(table, known, &table->rows[*row]);
            all = (Below){all.patches + own.patches, all.located || own.located};
        }
        all.patches = component->cyclic && all.patches > 0 ? INFINITY : all.patches;
        FOR_EACH_OF (const uint32_t, row, components.order, component->first, component->count)
            known[*row] = all;
    }
    double most = known[table->top_row].patches <= MOST_IN_SCENE ? MOST_IN_SCENE : MOST_IN_RULE;
    for (uint32_t i = 0; i < table->row_count; i++)
        table->rows[i].never_point |=
            table->rows[i].kind == ROW_RULE && known[i].patches > 0 && known[i].patches <= most;
    for (uint32_t i = 0; i < table->call_count; i++)
        table->motions.drifts |= known[table->calls[i].row].located && moves_frame(table, i);
    g_free(known);
}
