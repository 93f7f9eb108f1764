// Writes an outline out as the table's rows. Bodies may have any number of calls, and no row has
// bounds yet.
#pragma once

#include "core/scene/census.h"
#include "core/scene/draft.h"

enum { ROWS_MAX_CALLS = 2200000 };

// The arrays are stb_ds arrays; a missing entry is NO_ROW.
typedef struct {
    uint32_t *of_state; // only for states that are rules and draw something
    uint32_t *limits;   // for each row, the row that `md unlimited >` names
} RowMap;

// Fills an empty draft and map. What a row cannot express exactly gets a warning. Fails where an
// expression does, and past ROWS_MAX_CALLS.
bool rows_build(const Outline *outline, const Tally *tallies, Draft *draft, RowMap *map,
                Notes *notes, Error *err);
void row_map_finish(RowMap *map);
