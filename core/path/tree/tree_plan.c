#include "core/path/tree/tree_plan.h"

#include <glib.h>

#include "core/impostor/lineup.h"
#include "core/scene/table/shape.h"

// The rules that a tidy row calls lie within it and fill it no more than once. Each is clearly
// smaller, and with them it has enough calls to be worth a tree.
enum { FEWEST_MEMBERS = 5 };
static const double MOST_OVERHANG = 1.02, MOST_FILL = 1.02, MOST_SIZE = 0.6;

typedef struct {
    const Table *table;
    TreePlan *plans;
    uint8_t *call_levels;
} Planner;

// Of the calls of one body.
typedef struct {
    uint32_t members;
    double volume, longest; // of the rules, in the frame of the body's row
    bool varies;
} Tally;

static double volume_of(Box box) {
    Vec3 half = box_half(box);
    return half.x * half.y * half.z;
}

static Tally plan_row(const Planner *planner, uint32_t index, uint8_t level);

static Tally tally_body(const Planner *planner, const TableBody *body, uint8_t level) {
    const Table *table = planner->table;
    Tally sum = {0};
    FOR_EACH_CALL (call, table, body) {
        planner->call_levels[call - table->calls] = level;
        const TableRow *callee = &table->rows[call->row];
        Tally part = {.members = 1, .varies = call->varies};
        if (planner->plans[call->row].dissolves) {
            part = plan_row(planner, call->row, level + 1);
            part.longest *= affine_largest_axis_entry(&call->matrix);
        } else if (!row_is_shape(callee)) {
            part.volume = volume_of(callee->bounds);
            part.longest = bounds_longest_side(callee->bounds, &call->matrix);
        }
        sum = (Tally){sum.members + part.members,
                      sum.volume + (part.volume > 0
                                        ? part.volume * fabs(affine_determinant(&call->matrix))
                                        : 0),
                      greater(sum.longest, part.longest), sum.varies || part.varies};
    }
    return sum;
}

// Returns the tally of its last body.
static Tally plan_row(const Planner *planner, uint32_t index, uint8_t level) {
    const TableRow *row = &planner->table->rows[index];
    TreePlan *plan = &planner->plans[index];
    plan->level = level;
    plan->tidy = row_is_shape(row) || (row->kind == ROW_RULE && row->cull_scale <= MOST_OVERHANG);
    Tally tally = {0};
    FOR_EACH_BODY (body, planner->table, row) {
        tally = tally_body(planner, body, level);
        plan->members = MAX(plan->members, tally.members);
        plan->tidy &= !tally.varies && tally.volume <= MOST_FILL * volume_of(row->bounds) &&
                      tally.longest <= MOST_SIZE * box_longest(row->bounds);
    }
    plan->tidy &= row_is_shape(row) || plan->members >= FEWEST_MEMBERS;
    return tally;
}

void plan_trees(const Table *table, TreePlan **plans, uint8_t **call_levels) {
    Planner planner = {table, *plans = g_new0(TreePlan, table->row_count),
                       *call_levels = g_new0(uint8_t, table->call_count)};
    bool *called = g_new0(bool, table->row_count);
    FOR_EACH_OF (const TableCall, call, table->calls, 0, table->call_count) {
        planner.plans[call->row].dissolves =
            !called[call->row] && table->rows[call->row].kind == ROW_GROUP &&
            call->tint == TINT_NONE && !call->moves && !call->size_limited;
        called[call->row] = true;
    }
    g_free(called);
    for (uint32_t row = 0; row < table->row_count; row++)
        if (!planner.plans[row].dissolves)
            (void)plan_row(&planner, row, 0);
}
