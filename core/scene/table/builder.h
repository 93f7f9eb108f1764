// A table while it is being built. Its arrays are stb_ds arrays, and move as they grow.
#pragma once

#include "core/scene/table/shape.h"
#include "core/scene/table/table.h"

// Where a body's calls are written, so that their matrices can be worked out again in more digits.
typedef struct {
    const Grammar *grammar; // NULL where the matrices are all there is
    uint32_t definition;    // and then GRAMMAR_NONE
} BodySource;

#define NO_SOURCE ((BodySource){NULL, GRAMMAR_NONE})

typedef struct {
    Tint key;
    uint32_t value;
} TintEntry;

// Zeroed, it is empty.
typedef struct {
    Table table;
    BodySource *sources; // one for each body
    // For each material, 1 + the row of each kind of Shape and then of each taper, once it has one.
    uint32_t *shape_rows;
    TintEntry *known_tints;
} TableBuilder;

TableBuilder builder_start(const Grammar *grammar); // with no rows yet
void builder_finish(TableBuilder *builder);         // leaves it empty

// The row's bodies are those added next, and a body's calls likewise.
uint32_t builder_add_row(TableBuilder *builder, RowKind kind);
void builder_add_body(TableBuilder *builder, uint32_t row, uint32_t threshold, BodySource source);
void builder_add_call(TableBuilder *builder, const TableCall *call);
// A call that changes no colour.
TableCall builder_plain_call(uint32_t row, const Affine *matrix, uint32_t ordinal);
// One of a group, or of a block that starts so many calls later than its caller.
TableCall builder_passing_call(uint32_t row, const Affine *matrix, uint32_t passed);

// The one row that shapes of a kind, a taper and a material share. Making a grid's row ends the
// body being added to.
uint32_t builder_shape_row(TableBuilder *builder, const Shape *shape);
uint32_t builder_find_shape_row(const TableBuilder *builder, const Shape *shape); // or NO_ROW
// TINT_NONE for a tint that changes nothing. Equal tints share an entry.
uint32_t builder_share_tint(TableBuilder *builder, const Tint *tint);
uint32_t builder_add_tint(TableBuilder *builder, const Tint *tint);
// In whichever way is cheapest.
void builder_set_tint(TableBuilder *builder, TableCall *call, const Tint *tint);
// `shape` is the last part of the call's matrix, which the file did not write.
void builder_set_gauge(TableBuilder *builder, TableCall *call, const Affine *shape);
// A tint whose `color random` always draws this entry of its pool.
Tint table_fix_draw(const Table *table, Tint tint, uint32_t entry);
// What a call does to the colour, however it is stored.
Tint table_call_tint(const Table *table, const TableCall *call);
