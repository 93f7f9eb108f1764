#include "core/path/light/glow_list.h"

#include "core/scene/table/shape.h"
#include "shaders/layout.h"

enum { MOST_GLOWERS = 1 << 14, MOST_SEARCHED = 1 << 16 };

static bool is_light(const Table *table, const TableRow *row) {
    return row_is_shape(row) && table_material(table, row->material).kind == MATERIAL_LIGHT;
}

bool *glow_find_rows(const Table *table) {
    AUTO_ARRAY uint32_t *found = NULL;
    for (uint32_t row = 0; row < table->row_count; row++)
        if (is_light(table, &table->rows[row]))
            arrput(found, row);
    if (!found)
        return NULL;
    // The calls of each row form a list, by 1 + their indices.
    g_autofree uint32_t *first = g_new0(uint32_t, table->row_count);
    g_autofree uint32_t *next = g_new(uint32_t, table->call_count);
    g_autofree uint32_t *callers = g_new(uint32_t, table->call_count);
    for (uint32_t row = 0; row < table->row_count; row++) {
        FOR_EACH_ROW_CALL (call, table, &table->rows[row]) {
            uint32_t index = (uint32_t)(call - table->calls);
            callers[index] = row;
            next[index] = first[call->row];
            first[call->row] = index + 1;
        }
    }
    bool *rows = g_new0(bool, table->row_count);
    while (arrlen(found) > 0) {
        uint32_t row = arrpop(found);
        for (uint32_t call = rows[row] ? 0 : first[row]; call; call = next[call - 1])
            arrput(found, callers[call - 1]);
        rows[row] = true;
    }
    return rows;
}

static void add_glower(const Table *table, const SceneNode *node, Glower **glowers) {
    Heritage heritage = node->heritage;
    const TableRow *row = &table->rows[heritage.row];
    Affine cube = node_cube(table, node);
    Glower glower = {.outward = affine_times(&cube, rescaled(1, node->exponent, 0)),
                     .id = heritage.id,
                     .round = row->kind == ROW_SPHERE};
    const Vec3 *axis = glower.outward.axis;
    for (int i = 0; i < 3; i++)
        glower.power += vec_length(vec_cross(axis[i], axis[(i + 1) % 3]));
    glower.power *= (row->kind == ROW_BOX ? 1 : 0.5) * heritage.color.alpha *
                    vec_largest(linear_light(heritage.color)) *
                    table_material(table, row->material).strength;
    if (isnormal(glower.power) && affine_invert(&glower.outward, &glower.inward))
        arrput(*glowers, glower);
}

static void consider(const Sight *sight, const SceneNode *nodes, uint32_t index,
                     HeapEntry **largest) {
    const TableRow *row = &sight->table->rows[nodes[index].heritage.row];
    double pixels = node_pixels(sight, &nodes[index]);
    if (pixels > (row->kind == ROW_RULE && !row->never_point ? POINT_PIXELS : 0))
        heap_push(largest, pixels, index);
}

void glow_list(const Stage *stage, const bool *rows, Glower **glowers) {
    AUTO_ARRAY SceneNode *nodes = nodes_of_roots(&stage->sight);
    AUTO_ARRAY HeapEntry *largest = NULL;
    for (uint32_t seen = 0; arrlen(*glowers) < MOST_GLOWERS;) {
        for (; seen < arrcount(nodes); seen++)
            if (rows[nodes[seen].heritage.row])
                consider(&stage->sight, nodes, seen, &largest);
        if (arrlen(largest) == 0)
            break;
        SceneNode node = nodes[heap_pop(largest).item];
        const TableRow *row = &stage->table->rows[node.heritage.row];
        if (shape_child_kind(row->kind) != CHILD_LINK)
            add_glower(stage->table, &node, glowers);
        else if (!row_is_shape(row) && arrlen(nodes) < MOST_SEARCHED)
            node_open(&stage->sight, &stage->hierarchy, node, rows, &nodes);
    }
}
