// The derivation's two random streams: one picks alternatives, the other colours.
#pragma once

#include <stdlib.h>

#include "core/grammar/grammar.h"
#include "core/grammar/twister.h"

// Zeroed, it has the seed 0. It points into itself, so it is never copied.
typedef struct {
    Twister choices, colors;
    uint32_t seed;
    bool old; // `set rng old`: both draw from one generator, the C library's
    struct random_data library;
    int32_t library_words[32];
} Chance;

void chance_seed(Chance *chance, uint32_t seed);
void chance_use_old(Chance *chance, bool old); // starts again from the last seed
uint32_t chance_integer(Chance *chance);
uint32_t chance_definition(Chance *chance, const Grammar *grammar, const Rule *rule);
// Draws `times` colours, at least one, and returns the last.
Paint chance_paint(Chance *chance, const Pool *pool, uint64_t times);
