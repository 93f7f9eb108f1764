// Structure Synth's two random streams: one picks alternatives, the other colours.
#pragma once

#include <stdlib.h>

#include "core/grammar/grammar.h"
#include "core/grammar/twister.h"
#include "core/scene/table/lineage.h"

// Zeroed, it has the seed 0. It points into itself, so it is never copied.
typedef struct {
    Twister choices, colors;
    uint32_t seed;
    bool old; // `set rng old`: both draw from one generator, the C library's
    struct random_data library;
    int32_t library_words[32];
} RandomStreams;

void random_seed(RandomStreams *streams, uint32_t seed);
void random_use_old(RandomStreams *streams, bool old); // starts again from the last seed
uint32_t random_integer(RandomStreams *streams);
uint32_t random_definition(RandomStreams *streams, const Grammar *grammar, const Rule *rule);
// Draws `times` colours, at least one, and returns the last.
Color random_color(RandomStreams *streams, const Pool *pool, uint64_t times);

// The colours that `color random` picks from on the table route.
void random_fill_pool(const Grammar *grammar, Color pool[LINEAGE_POOL_SIZE]);
