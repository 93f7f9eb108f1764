// The size of what a turtle has drawn. Each of its rules but the first is defined after those that
// it calls.
#pragma once

#include "core/grammar/grammar.h"

// Callees first.
static inline const Definition *definition_in_order(const Grammar *grammar, size_t i) {
    return &grammar->definitions[(i + 1) % arrlenu(grammar->definitions)];
}

#define FOR_EACH_TURTLE_CALL(call, grammar, definition)                                            \
    FOR_EACH_OF (const Statement, call, (grammar)->statements, (definition)->first_statement,      \
                 (definition)->statement_count)

// Gives an stb_ds array an item for each rule, of which there is at least one.
#define PUT_FOR_RULES(array, grammar, ...)                                                         \
    do                                                                                             \
        arrput(array, (__VA_ARGS__));                                                              \
    while (arrlenu(array) < arrlenu((grammar)->rules))

// Around the objects, or with `thin` around the middle lines of the stems. It may be a little too
// small if rules call rules.
Box measure_box(const Grammar *grammar, bool thin);
double measure_objects(const Grammar *grammar);
double measure_area(const Grammar *grammar); // roughly, of all the objects seen from their sides
