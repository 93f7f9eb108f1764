#include "core/scene/bounds/hairlines.h"

#include "core/base/containers.h"
#include "core/scene/bounds/bounds.h"
#include "core/scene/table/shape.h"

static const double FEW_OBJECTS = 16; // a grid has 12 lines

typedef struct {
    double objects; // at most
    bool hairy;
} Contents;

static Contents contents_of(const Table *table, const Contents *known, const TableRow *row) {
    Contents contents = {row_is_shape(row), row->kind >= ROW_LINE};
    FOR_EACH_BODY (body, table, row) {
        double objects = 0;
        FOR_EACH_CALL (call, table, body) {
            objects += known[call->row].objects;
            contents.hairy |= known[call->row].hairy;
        }
        contents.objects = greater(contents.objects, objects);
    }
    return contents;
}

void hairlines_keep_open(Table *table) {
    if (!table->has_hairlines)
        return;
    g_auto(Components) components = bounds_components(table);
    Contents *known = g_new0(Contents, table->row_count);
    FOR_EACH_OF (const uint32_t, index, components.order, 0, table->row_count) {
        TableRow *row = &table->rows[*index];
        Contents contents = components.list[components.of[*index]].cyclic
                                ? (Contents){INFINITY, false}
                                : contents_of(table, known, row);
        row->never_point =
            row->kind == ROW_RULE && contents.hairy && contents.objects <= FEW_OBJECTS;
        known[*index] = contents;
    }
    g_free(known);
}
