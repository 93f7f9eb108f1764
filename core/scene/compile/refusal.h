// Why a scene cannot be drawn as its file says: the place to blame, and a way out.
#pragma once

#include "core/scene/compile/state_graph.h"
#include "core/scene/table/builder.h"

// A definition may be GRAMMAR_NONE, for the top level.
void refuse_endless_rule(const Grammar *grammar, uint32_t definition, Error *err);
void refuse_many_rows(const StateGraph *graph, Error *err);
// These two are for what lies past SHAPE_MAX_COORDINATE.
void refuse_far_call(const Grammar *grammar, uint32_t statement, Error *err);
void refuse_large_row(const Grammar *grammar, const TableBuilder *built, Error *err);
// See overlap.h.
void refuse_overflow(const Grammar *grammar, Error *err);
void refuse_pile(const Grammar *grammar, const TableBuilder *built, uint32_t row, Error *err);
