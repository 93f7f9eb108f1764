// The functions that L-systems have beside those of the expression language.
#pragma once

#include "core/grammar/expression/parser.h"
#include "core/grammar/lsystem/chance.h"
#include "core/grammar/lsystem/lsystem.h"

// What a function acts on.
typedef struct {
    const LSystem *lsystem;
    double *variables;
    Chance chance;
    uint64_t work;
    bool stopped; // the derivation is to end after this step
} Environment;

// Its kind is NAME_UNKNOWN if there is no such function. Notes in `lsystem` what a use implies.
ExprName functions_look_up(LSystem *lsystem, Span word);
const char *const *functions_names(void); // the usual ones; NULL ends them
// The function that gives an array's element. The one after it gives that element's variable.
ExprName functions_of_array(const LSystem *lsystem, uint32_t array);

// For an ExprHost whose context is an Environment.
double functions_call(void *context, uint32_t function, const double *arguments, int count,
                      const char **fault);
