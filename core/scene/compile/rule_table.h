// Writes a state graph out as the table's rows. Bodies may have any number of calls, and no row has
// bounds yet.
#pragma once

#include "core/scene/compile/count.h"
#include "core/scene/table/builder.h"

// The arrays are stb_ds arrays; a missing entry is NO_ROW.
typedef struct {
    uint32_t *of_state;   // only for states that are rules and draw something
} RowMap;

// Fills an empty builder and map. What a row cannot express exactly gets a warning. Fails where an
// expression does, and where there would be too many calls.
bool rule_table_build(const StateGraph *graph, const Subtree *subtrees, TableBuilder *builder,
                      RowMap *map, Notes *notes, Error *err);
void row_map_finish(RowMap *map);
