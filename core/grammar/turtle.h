// A turtle L-system as it is written, between turtle_read.c and turtle.c.
#pragma once

#include "core/grammar/reader.h"

enum { TURTLE_SYMBOLS = 128, TURTLE_MAX_ITERATIONS = 1000, TURTLE_MAX_NESTING = 4000 };

typedef struct {
    Span word;
    double weight;
} Production;

// The arrays are stb_ds's.
typedef struct {
    double angle, iterations, width, thinning;
    Span axiom;
    Production *productions[TURTLE_SYMBOLS];
    bool draws[TURTLE_SYMBOLS];
    Paint *colors;
    Set *sets;
} Turtle;

bool turtle_translate(Reader *reader, const Turtle *turtle);
// Of a translated grammar, in which each rule but the first is defined after those that it calls.
void turtle_fit_units(Grammar *grammar);
