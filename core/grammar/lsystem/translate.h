// Translates an L-system into rules. A symbol with so many iterations to go, met with a certain
// width and colour, is one rule with one net move, however often it occurs.
#pragma once

#include "core/grammar/reader.h"

enum { LSYSTEM_SYMBOLS = 128, LSYSTEM_MAX_ITERATIONS = 1000, LSYSTEM_MAX_NESTING = 4000 };

typedef struct {
    Span word;
    double weight;
} Production;

// An L-system as it is written. The arrays are stb_ds's.
typedef struct {
    double angle, iterations, width, thinning;
    Span axiom;
    Production *productions[LSYSTEM_SYMBOLS];
    bool draws[LSYSTEM_SYMBOLS];
    Color *colors;
    SetStatement *sets;
} LSystem;

bool lsystem_translate(Reader *reader, const LSystem *lsystem);
