// The calls of the table whose tints are to be replaced, or tried.
#pragma once

#include "core/scene/compile/repaint/brush.h"
#include "core/scene/compile/rule_table.h"

typedef struct {
    uint32_t state, alternative; // the latter from the state's first
    Stroke stroke;               // its statement is GRAMMAR_NONE for a retirement
    Verdict verdict;
} Repair;

// For each statement, whether it has a repair. The caller g_free()s it.
bool *repairs_find_statements(const Repair *repairs, const Grammar *grammar);

// Takes an stb_ds array, and a table whose bodies are not yet split. False if some call's colour
// cannot be drawn: the table is then whole, and the error says where.
bool repairs_apply(const Repair *repairs, const StateGraph *graph, const RowMap *rows,
                   TableBuilder *builder, Error *err);
