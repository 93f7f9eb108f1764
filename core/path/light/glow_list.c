#include "core/path/light/glow_list.h"

#include "core/engine/points.h"
#include "core/scene/table/shape.h"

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
    uint32_t *first = g_new0(uint32_t, table->row_count);
    uint32_t *next = g_new(uint32_t, table->call_count);
    uint32_t *callers = g_new(uint32_t, table->call_count);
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
    g_free(first);
    g_free(next);
    g_free(callers);
    return rows;
}

static double radiance_of(const Stage *stage, Heritage heritage) {
    const TableRow *row = &stage->table->rows[heritage.row];
    if (row_is_shape(row))
        return heritage.color.alpha * vec_largest(linear_light(heritage.color)) *
               material_glow(table_material(stage->table, row->material));
    ImpostorRef ref = stage->impostors->lineup.rows[heritage.row].ref;
    const Impostor *impostor = ref.levels ? &stage->impostors->list[ref.first] : NULL;
    return impostor ? impostor_glow(impostor, stage->table) * impostor->cover : 0;
}

static void add_glower(const Stage *stage, const SceneNode *node, Glower **glowers) {
    RowKind kind = stage->table->rows[node->heritage.row].kind;
    Affine cube = node_cube(stage->table, node);
    Glower glower = {.outward = affine_times(&cube, rescaled(1, node->exponent, 0)),
                     .radiance = radiance_of(stage, node->heritage),
                     .id = node->heritage.id,
                     .round = kind == ROW_SPHERE};
    const Vec3 *axis = glower.outward.axis;
    for (int i = 0; i < 3; i++)
        glower.power += vec_length(vec_cross(axis[i], axis[(i + 1) % 3]));
    glower.power *= glower.radiance * (kind == ROW_BOX || kind == ROW_RULE ? 1 : 0.5);
    if (isnormal(glower.power) && affine_invert(&glower.outward, &glower.inward))
        arrput(*glowers, glower);
}

void glow_list(const Stage *stage, const bool *rows, Glower **glowers) {
    AUTO_ARRAY SceneNode *nodes = nodes_of_roots(&stage->sight);
    AUTO_ARRAY HeapEntry *largest = NULL;
    for (uint32_t seen = 0; arrlen(*glowers) < MOST_GLOWERS;) {
        for (; seen < arrcount(nodes); seen++)
            if (rows[nodes[seen].heritage.row])
                heap_push(&largest, node_pixels(&stage->sight, &nodes[seen]), seen);
        if (arrlen(largest) == 0)
            break;
        HeapEntry entry = heap_pop(largest);
        SceneNode node = nodes[entry.item];
        const TableRow *row = &stage->table->rows[node.heritage.row];
        // Between these sizes, a rule is a point for some paths and is opened for others.
        double pixels = row->kind == ROW_RULE && !row->never_point ? entry.key : INFINITY;
        if (shape_child_kind(row->kind) != CHILD_LINK || pixels <= point_pixels_at(1))
            add_glower(stage, &node, glowers);
        if (!row_is_shape(row) && pixels > point_pixels_at(0) && arrlen(nodes) < MOST_SEARCHED)
            node_open(&stage->sight, &stage->hierarchy, node, rows, &nodes);
    }
}
