// Writes an outline out as the table's rows. Bodies may have any number of calls, and no row has
// bounds yet.
#pragma once

#include "core/scene/compile/count.h"
#include "core/scene/table/builder.h"

enum { ROWS_MAX_CALLS = 2200000 };

// The arrays are stb_ds arrays; a missing entry is NO_ROW.
typedef struct {
    uint32_t *of_state; // only for states that are rules and draw something
    uint32_t *limits;   // for each row, the row that `md unlimited >` names
} RowMap;

// Fills an empty builder and map. What a row cannot express exactly gets a warning. Fails where an
// expression does, and past ROWS_MAX_CALLS.
bool rows_build(const Outline *outline, const Tally *tallies, TableBuilder *builder, RowMap *map,
                Notes *notes, Error *err);
void row_map_finish(RowMap *map);
