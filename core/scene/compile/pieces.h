// Puts the tables of imported scenes into the rule table. All the calls of one share a copy, unless
// it works out positions: each then has its own, which knows where it stands.
#pragma once

#include "core/scene/compile/state_graph.h"
#include "core/scene/table/builder.h"

enum { MOST_PIECE_CALLS = 8000000 }; // in the tables of all imported scenes

typedef struct {
    const Grammar *grammar;
    const TableBuilder *built;
    const Error *undrawable;
} PieceTable;

// Start with the first three members set and the rest zeroed.
typedef struct {
    const StateGraph *graph;
    const PieceTable *tables; // one for each import
    TableBuilder *builder;
    uint32_t calls; // that it has added
    struct {
        const TableBuilder *key;
        uint32_t value; // its top row
    } * shared;
} PieceWriter;

void pieces_finish(PieceWriter *writer);

// Both take a state whose rule is a piece. The first fills the error if that cannot be drawn.
void pieces_judge(const PieceWriter *writer, uint32_t state, Error *undrawable);
// Gives the row to call. No body may be open.
bool pieces_add(PieceWriter *writer, uint32_t state, uint32_t *row, Error *err);
