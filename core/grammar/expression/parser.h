// From the text of an expression to its bytecode, for any language.
#pragma once

#include "core/base/error.h"
#include "core/base/span.h"
#include "core/grammar/expression/expr.h"

typedef enum {
    NAME_UNKNOWN, // unless it is a function of the language
    NAME_CONSTANT,
    NAME_VARIABLE,
    NAME_FUNCTION, // the host's: name(x, y)
    NAME_ARRAY,    // likewise, but written name[x][y] or name[x, y]
    NAME_IDLE,     // a function that gives 0, and whose arguments are not read
} NameKind;

typedef struct {
    NameKind kind;
    uint32_t index;  // of the variable or the function
    double value;    // of a constant
    int least, most; // arguments
} ExprName;

// The names of an L-system. With them come its signs: % as in C (the function "%"), x ? y : z, and
// =, & and | as other spellings of ==, && and ||.
typedef struct {
    ExprName (*look_up)(void *context, Span word, char next);
    void *context;
    const char *const *functions; // to suggest in messages; NULL ends them
} ExprScope;

typedef struct {
    // NULL ends them. They win over functions and pi. A name in the right case wins over one in
    // another case.
    const char *const *variables;
    bool degrees; // for trigonometry; it becomes steps of the bytecode, so no evaluator knows of it
    ExprStep **steps;       // an stb_ds array that gets the bytecode
    char **texts;           // and one that gets the digits of each number, with a NUL; may be NULL
    const ExprScope *scope; // may be NULL; with one, `variables` are only suggested in messages
} ExprDesc;

// Takes an expression off `rest`, up to the first operator that is looser than `loosest`. After a
// failure `rest` starts at the mistake, and the error has no place.
bool expr_parse(const ExprDesc *desc, Span *rest, Precedence loosest, Error *err);
