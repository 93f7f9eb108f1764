#include "tests/unit/scene/leaves.h"

#include <stdio.h>

#include "core/base/containers.h"
#include "core/scene/table/shape.h"
#include "tests/support/harness.h"

Scene *leaves_parse(const char *text, size_t exact_budget) {
    Error err = {0};
    Scene *scene =
        scene_parse("a.es", text, strlen(text), &(SceneDesc){.exact_budget = exact_budget}, &err);
    if (!scene)
        printf("%s\n%d:%d: %s\n", text, err.line, err.column, err.message);
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

Leaf leaves_top(const Table *table) {
    return (Leaf){AFFINE_IDENTITY, table->top_row, table->top_seed, table->top_color};
}

static void descend(const Table *table, Leaf node, int depth, bool shapes_only, Leaf **found) {
    const TableRow *row = &table->rows[node.row];
    if (!shapes_only || row_is_shape(row))
        arrput(*found, node);
    if (row_is_shape(row) || depth == 0)
        return;
    const TableBody *body = table_choose_body(table, row, node.seed);
    for (uint32_t i = 0; i < body->call_count; i++) {
        const TableCall *call = &table->calls[body->first_call + i];
        Leaf child = {affine_compose(&node.matrix, &call->matrix), call->row,
                      lineage_follow(node.seed, call->seeding), node.color};
        if (call->varies) {
            CallEffect own = table_call_at(table, body->first_call + i, node.seed, table->time);
            child.matrix = affine_compose(&node.matrix, &own.matrix);
            child.color = tint_apply(&own.tint, node.color, table->pool, child.seed);
        } else if (call->tint == TINT_ABSOLUTE)
            child.color = call->color;
        else if (call->tint != TINT_NONE)
            child.color =
                tint_apply(&table->tints[call->tint], node.color, table->pool, child.seed);
        double size = vec_length(affine_vector(&child.matrix, table_call_diagonal(table, call)));
        if (!call->size_limited || size_compare(size, table->min_size, table->max_size) == 0)
            descend(table, child, depth - 1, shapes_only, found);
    }
}

Leaf *leaves_below(const Table *table, Leaf node, int depth, bool shapes_only) {
    Leaf *found = NULL;
    descend(table, node, depth, shapes_only, &found);
    return found;
}

bool leaves_warned(const Scene *scene, const char *words) {
    const Notes *notes = scene->notes;
    for (size_t i = 0; i < notes->count; i++)
        if (strstr(notes->items[i].message, words))
            return true;
    return false;
}

AnimatedTable leaves_table_at(const Scene *scene, double time) {
    AnimatedTable animated = animated_table_of(scene);
    CU_ASSERT_FATAL(animated_table_move_calls(&animated, time, &(Error){0}));
    return animated;
}

Scene *leaves_load(const char *built_in) {
    Scene *scene = scene_load(built_in, &(SceneDesc){0}, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}
