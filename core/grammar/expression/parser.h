// From the text of an expression to its bytecode, for any language.
#pragma once

#include "core/base/error.h"
#include "core/base/span.h"
#include "core/grammar/expression/expr.h"

// Both options become steps of the bytecode, so no evaluator knows of them.
typedef struct {
    bool degrees; // for what trigonometric functions take and give
    bool single;  // every number and result is rounded to a float
} ExprDialect;

typedef struct {
    // NULL ends them. They win over functions and pi. A name in the right case wins over one in
    // another case.
    const char *const *variables;
    ExprDialect dialect;
    ExprStep **steps; // an stb_ds array that gets the bytecode
    char **texts;     // and one that gets the digits of each number, with a NUL
} ExprDesc;

// Takes an expression off `rest`, up to the first operator that is looser than `loosest`. After a
// failure `rest` starts at the mistake, and the error has no place.
bool expr_parse(const ExprDesc *desc, Span *rest, Precedence loosest, Error *err);
