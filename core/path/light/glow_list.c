#include "core/path/light/glow_list.h"

#include "core/scene/table/shape.h"
#include "shaders/layout.h"

enum { MOST_GLOWERS = 1 << 14, MOST_SEARCHED = 1 << 16 };

typedef struct {
    Affine matrix; // to view space, in the camera's units
    Hsva color;
    uint32_t row, seed, id;
} GlowNode;

typedef struct {
    const Stage *stage;
    const bool *rows;
    GlowNode *nodes;
    HeapEntry *largest;
} Search;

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

static Affine cube_of(const Table *table, const GlowNode *node) {
    Affine cube = row_cube(&table->rows[node->row]);
    return affine_compose(&node->matrix, &cube);
}

static void consider(Search *search, const GlowNode *node) {
    const Table *table = search->stage->table;
    const TableRow *row = &table->rows[node->row];
    Affine cube = cube_of(table, node);
    double longest = 2 * greater(vec_length(cube.axis[0]),
                                 greater(vec_length(cube.axis[1]), vec_length(cube.axis[2])));
    double pixels = longest / stage_pixel_width(search->stage, cube.origin);
    if (!(pixels > 0) || (row->kind == ROW_RULE && !row->never_point && pixels <= POINT_PIXELS))
        return;
    heap_push(&search->largest, pixels, arrcount(search->nodes));
    arrput(search->nodes, *node);
}

static void open_node(Search *search, GlowNode node) {
    const Table *table = search->stage->table;
    FOR_EACH_CALL (call, table, table_choose_body(table, &table->rows[node.row], node.seed)) {
        if (!search->rows[call->row])
            continue;
        uint32_t index = (uint32_t)(call - table->calls);
        CallEffect effect = table_call_at(table, index, node.seed, table->time);
        GlowNode child = {
            affine_compose(&node.matrix, &effect.matrix),
            tint_apply(&effect.tint, node.color, table->pool, effect.seed), call->row, effect.seed,
            search->stage->hierarchy.dissolves[call->row] ? node.id : lineage_id(node.id, index)};
        Affine cube = cube_of(table, &child);
        if (!call->size_limited || !stage_drops_call(search->stage, index, &cube, 0))
            consider(search, &child);
    }
}

static void add_glower(const Table *table, const GlowNode *node, Glower **glowers) {
    const TableRow *row = &table->rows[node->row];
    Glower glower = {
        .outward = cube_of(table, node), .id = node->id, .round = row->kind == ROW_SPHERE};
    const Vec3 *axis = glower.outward.axis;
    for (int i = 0; i < 3; i++)
        glower.power += vec_length(vec_cross(axis[i], axis[(i + 1) % 3]));
    glower.power *= (row->kind == ROW_BOX ? 1 : 0.5) * node->color.alpha *
                    vec_largest(linear_light(node->color)) *
                    table_material(table, row->material).strength;
    if (isnormal(glower.power) && affine_invert(&glower.outward, &glower.inward))
        arrput(*glowers, glower);
}

void glow_list(const Stage *stage, const bool *rows, Glower **glowers) {
    Search search = {.stage = stage, .rows = rows};
    for (size_t i = 0; i < arrlenu(stage->roots); i++) {
        const Root *root = stage->roots[i].node;
        if (rows[root->row])
            consider(&search, &(GlowNode){affine_times(&root->matrix, ldexp(1, root->exponent)),
                                          root->color, root->row, root->seed, root->id});
    }
    while (arrlen(search.largest) > 0 && arrlen(*glowers) < MOST_GLOWERS) {
        GlowNode node = search.nodes[heap_pop(search.largest).item];
        const TableRow *row = &stage->table->rows[node.row];
        if (shape_child_kind(row->kind) != CHILD_LINK)
            add_glower(stage->table, &node, glowers);
        else if (!row_is_shape(row) && arrlen(search.nodes) < MOST_SEARCHED)
            open_node(&search, node);
    }
    arrfree(search.nodes);
    arrfree(search.largest);
}
