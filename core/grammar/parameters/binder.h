// Makes plain operands and loops from written ones that use parameters or `i`. Not for other
// layers.
#pragma once

#include "core/grammar/parameters/formula.h"

// The lengths of the grammar's arrays.
typedef struct {
    uint32_t rules, definitions, statements, loops, operators, operands, steps;
} GrammarSize;

GrammarSize grammar_size(const Grammar *grammar);

typedef struct {
    Grammar *grammar;
    GrammarSize base; // the limits are on what is added to this
    uint32_t rule;    // see Binding
    Error *err;
    bool full; // the failure is a lack of room
} Binder;

#define binder_error(binder, place, ...)                                                           \
    grammar_error((binder)->grammar, place, (binder)->err, __VA_ARGS__)

// `loops` are made, but not yet in the grammar.
bool binder_check_room(Binder *binder, uint32_t place, size_t loops);

// Each takes the index of a written operand.
bool bind_formula(const Binder *binder, uint32_t operand, Binding binding, Formula *formula);
bool bind_constant(const Binder *binder, uint32_t operand, double *value);
bool bind_whole(const Binder *binder, uint32_t operand, double *value);

typedef enum { BIND_GEOMETRY = 1, BIND_COLOR = 2, BIND_ALL = 3 } BindPart;

// A lone brace with that part of a loop's operators, which it adds to the grammar.
bool bind_brace(Binder *binder, const Loop *written, uint32_t turn, BindPart part, Loop *brace);
