#include "core/impostor/tips.h"

#include "core/impostor/palette.h"
#include "core/scene/animated_table.h"
#include "core/scene/table/shape.h"

// Tips have the colour that is handed down, but a light keeps its own.
static void add_shade(const Table *table, Shade shade, Shade **shades) {
    if (table_material(table, shade.material).kind != MATERIAL_LIGHT)
        shade.tint = TINT_UNCHANGED;
    if (shade.weight > 0)
        arrput(*shades, shade);
}

static void add_call(const Stock *stock, const TableRow *caller, const TableCall *call,
                     double chance, Shade **shades) {
    const Table *table = stock->table;
    const TableRow *row = &table->rows[call->row];
    CallEffect callee = table_call_at(table, (uint32_t)(call - table->calls), 0, stock->time);
    double size = bounds_longest_side(row->bounds, &callee.matrix) / box_longest(caller->bounds);
    double area = chance * size * size;
    ImpostorRef ref = stock->lineup->rows[call->row].ref;
    if (!ref.levels) {
        add_shade(table, (Shade){callee.tint, row->material, area, 0}, shades);
        return;
    }
    const Impostor *below = &stock->impostors[ref.first];
    FOR_EACH_OF (const Swatch, swatch, below->swatches, 0, below->swatch_count)
        add_shade(table,
                  (Shade){tint_compose(&callee.tint, &swatch->tint, &(bool){0}), swatch->material,
                          area * below->cover * swatch->share, 0},
                  shades);
}

void tips_choose_swatches(const Stock *stock, const uint32_t *rows, uint32_t count,
                          Impostor *tips) {
    const Table *table = stock->table;
    const uint32_t *component = stock->lineup->components.of;
    AUTO_ARRAY Shade *named = NULL;
    AUTO_ARRAY Shade *drawn = NULL;
    FOR_EACH_OF (const uint32_t, index, rows, 0, count) {
        const TableRow *row = &table->rows[*index];
        if (row->successor != NO_ROW && row_is_shape(&table->rows[row->successor]))
            arrput(named, ((Shade){TINT_UNCHANGED, table->rows[row->successor].material, 1, 0}));
        FOR_EACH_BODY (body, table, row)
            FOR_EACH_CALL (call, table, body)
                if (component[call->row] != component[*index])
                    add_call(stock, row, call, body_chance(table, row, body), &drawn);
    }
    Shade *shades = named ? named : drawn;
    Hsva color = stock->lineup->rows[rows[0]].color;
    palette_choose(shades, arrcount(shades), color, table, tips);
    for (int face = 0; face < IMPOSTOR_FACES; face++)
        tips->means[face] = palette_mean(tips, (double[IMPOSTOR_SWATCHES]){0}, color, table->pool);
}
