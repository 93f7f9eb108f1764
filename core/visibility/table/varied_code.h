// Writes the statements whose calls vary as straight GLSL, for shaders/lib/varied.glsl.
//
// An interpreter would cost every node of every pass a loop, taken or not. The code holds none of
// the operands' numbers, so editing them does not make the driver compile it again.
#pragma once

#include <glib.h>

#include "core/scene/table/table.h"

typedef enum {
    TERM_NUMBER, // the grammar's steps from `first` on, which are one expression
    TERM_MATRIX, // the product of its operators from `first` on, in 12 floats
    TERM_COLOR,  // the colour of operator `first`, in 4 floats
} TermKind;

// A part of a statement that is alike in all nodes.
typedef struct {
    const Grammar *grammar;
    TermKind kind;
    uint32_t first, count;
    uint32_t program, slot; // from 0; its first float among those of the program
} Term;

typedef struct {
    const Grammar *grammar;
    uint64_t statement;
} ProgramKey;

// Zeroed, it has no programs. The array and the map are stb_ds's.
typedef struct {
    GString *matrices, *colors;
    Term *terms;
    uint32_t most_slots; // of any program
    struct {
        ProgramKey key;
    } * programs;
} VariedCode;

VariedCode varied_code_of(const Table *table);
void varied_code_finish(VariedCode *code);

// The program of a call that varies. They are numbered from 1.
uint32_t varied_program(const VariedCode *code, const Table *table, const TableCall *call);
