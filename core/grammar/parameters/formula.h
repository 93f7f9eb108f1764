// A written expression with values in place of its parameters and of `i`. It stays bytecode, so
// that `t` can pass through a parameter, and so that a deep zoom reads 1/3 in all its digits.
#pragma once

#include "core/grammar/grammar.h"

// What the variables stand for.
typedef struct {
    uint32_t rule;          // the instance that has the parameters' values, if there are any
    uint32_t turn;          // `i`
    const ExprInput *draws; // fixes `rand` and the spot, unless it is NULL
} Binding;

typedef struct {
    ExprStep steps[EXPR_MAX_STEPS];
    uint32_t count;
    uint32_t uses; // USES_ flags, but for those of a binding
    double value;  // if it has none; else 1
} Formula;

// Returns NULL, or why it has no value.
const char *formula_bind(const Grammar *grammar, const Operand *written, Binding binding,
                         Formula *formula);
// For a value that is handed on, and so could grow without end.
void formula_shorten(Formula *formula);
// Adds it to the grammar's operands.
void formula_store(Grammar *grammar, const Formula *formula, uint32_t place);
