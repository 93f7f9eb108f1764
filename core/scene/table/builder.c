#include "core/scene/table/builder.h"

#include <assert.h>
#include <string.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"

enum { SHAPE_SLOTS = ROW_DOT + 1 + 2 * TAPER_STEPS + 1 }; // for each material

static bool is_all_matte(const Grammar *grammar) {
    FOR_EACH_OF (const Material, material, grammar->materials, 0,
                 grammar->imports ? arrlenu(grammar->materials) : 0)
        if (!material_same(*material, (Material){0}))
            return false;
    FOR_EACH_OF (const Rule, rule, grammar->rules, 0,
                 grammar->materials ? arrlenu(grammar->rules) : 0)
        if (PRIMITIVES[rule->primitive].drawn &&
            !material_same(grammar->materials[rule->material], (Material){0}))
            return false;
    return true;
}

TableBuilder builder_start(const Grammar *grammar) {
    Table table = {.top_seed = grammar->lineage_seed, .top_color = color_to_hsva(COLOR_START)};
    if (!is_all_matte(grammar)) {
        table.materials = grammar->materials;
        table.material_count = arrcount(grammar->materials);
    }
    return (TableBuilder){.table = table};
}

void builder_finish(TableBuilder *builder) {
    Table *table = &builder->table;
    arrfree(table->rows);
    arrfree(table->bodies);
    arrfree(table->calls);
    arrfree(table->tints);
    arrfree(table->gauges);
    arrfree(table->pool);
    arrfree(table->motions.records);
    arrfree(table->motions.steps);
    arrfree(table->motions.matrices);
    arrfree(builder->sources);
    arrfree(builder->shape_rows);
    hmfree(builder->known_tints);
    *builder = (TableBuilder){0};
}

uint32_t builder_add_row(TableBuilder *builder, RowKind kind) {
    TableRow row = {.kind = kind, .bounds = BOX_UNIT, .cull_scale = 1, .successor = NO_ROW};
    arrput(builder->table.rows, row);
    return builder->table.row_count++;
}

void builder_add_body(TableBuilder *builder, uint32_t row, uint32_t threshold, BodySource source) {
    Table *table = &builder->table;
    if (table->rows[row].body_count++ == 0)
        table->rows[row].first_body = table->body_count;
    arrput(table->bodies, ((TableBody){threshold, table->call_count, 0}));
    arrput(builder->sources, source);
    table->body_count++;
}

void builder_add_call(TableBuilder *builder, const TableCall *call) {
    Table *table = &builder->table;
    arrput(table->calls, *call);
    table->call_count++;
    table->bodies[table->body_count - 1].call_count++;
}

TableCall builder_plain_call(uint32_t row, const Affine *matrix, uint32_t ordinal) {
    return (TableCall){.matrix = *matrix,
                       .row = row,
                       .ordinal = ordinal,
                       .seeding.step = lineage_step(ordinal + 1),
                       .tint = TINT_NONE};
}

TableCall builder_passing_call(uint32_t row, const Affine *matrix, uint32_t passed) {
    TableCall call = builder_plain_call(row, matrix, passed);
    call.seeding = (Seeding){lineage_step(passed), .passes = true};
    return call;
}

static void add_grid_lines(TableBuilder *builder, uint32_t row, uint32_t material) {
    uint32_t line = builder_shape_row(builder, &(Shape){ROW_LINE, .material = material});
    builder_add_body(builder, row, UINT32_MAX, NO_SOURCE);
    for (int i = 0; i < SHAPE_GRID_LINES; i++) {
        Shape shape = shape_grid_line(i);
        TableCall call = builder_plain_call(line, &shape.matrix, (uint32_t)i);
        builder_add_call(builder, &call);
    }
}

static size_t shape_slot(const Shape *shape) {
    assert(fabs(shape->taper) <= 1);
    size_t frustum = (size_t)(ROW_DOT + 1 + lround((1 + shape->taper) * TAPER_STEPS));
    return (size_t)shape->material * SHAPE_SLOTS +
           (shape->kind == ROW_FRUSTUM ? frustum : shape->kind);
}

uint32_t builder_find_shape_row(const TableBuilder *builder, const Shape *shape) {
    size_t slot = shape_slot(shape);
    uint32_t known = slot < arrlenu(builder->shape_rows) ? builder->shape_rows[slot] : 0;
    return known ? known - 1 : NO_ROW;
}

uint32_t builder_shape_row(TableBuilder *builder, const Shape *shape) {
    size_t slot = shape_slot(shape);
    while (arrlenu(builder->shape_rows) <= slot)
        arrput(builder->shape_rows, 0);
    if (builder->shape_rows[slot])
        return builder->shape_rows[slot] - 1;
    RowKind kind = shape->kind;
    uint32_t index = builder_add_row(builder, kind);
    builder->shape_rows[slot] = index + 1;
    builder->table.has_hairlines |= kind == ROW_LINE || kind == ROW_DOT;
    TableRow *row = &builder->table.rows[index];
    row->taper = shape->taper;
    row->material = shape->material;
    if (kind == ROW_TRIANGLE || kind == ROW_LINE)
        row->bounds = shape_pad_bounds(shape_box(row, &AFFINE_IDENTITY));
    if (kind == ROW_GROUP)
        add_grid_lines(builder, index, shape->material);
    return index;
}

uint32_t builder_add_tint(TableBuilder *builder, const Tint *tint) {
    arrput(builder->table.tints, *tint);
    return builder->table.tint_count++;
}

uint32_t builder_share_tint(TableBuilder *builder, const Tint *tint) {
    if (!tint_changes(tint))
        return TINT_NONE;
    TintEntry entry; // keys are compared as bytes, so their padding must be cleared
    memset(&entry, 0, sizeof entry);
    memcpy(&entry.key, tint, offsetof(Tint, random) + sizeof tint->random);
    ptrdiff_t known = hmgeti(builder->known_tints, entry.key);
    if (known >= 0)
        return builder->known_tints[known].value;
    entry.value = builder_add_tint(builder, tint);
    hmputs(builder->known_tints, entry);
    return entry.value;
}

void builder_set_tint(TableBuilder *builder, TableCall *call, const Tint *tint) {
    if (tint_is_constant(tint) && !tint->random) {
        call->tint = TINT_ABSOLUTE;
        call->color = tint_apply(tint, (Hsva){0}, NULL, 0);
    } else {
        call->tint = builder_share_tint(builder, tint);
    }
}

void builder_set_gauge(TableBuilder *builder, TableCall *call, const Affine *shape) {
    Affine inverse;
    if (affine_equal(shape, &AFFINE_IDENTITY) || !affine_invert(shape, &inverse))
        return;
    arrput(builder->table.gauges, affine_vector(&inverse, (Vec3){1, 1, 1}));
    call->gauge = arrcount(builder->table.gauges) & 0xffffff; // a table has fewer calls
}

Tint table_fix_draw(const Table *table, Tint tint, uint32_t entry) {
    Tint drawn = tint_constant(table->pool[tint.pool + entry]);
    tint.random = false;
    return tint_compose(&drawn, &tint, &(bool){0});
}

Tint table_call_tint(const Table *table, const TableCall *call) {
    return call->tint == TINT_NONE       ? TINT_UNCHANGED
           : call->tint == TINT_ABSOLUTE ? tint_constant(call->color)
                                         : table->tints[call->tint];
}
