// MT19937, the generator behind all of Structure Synth's chance.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TWISTER_WORDS = 624 };

// Zeroed, it has the seed 0.
typedef struct {
    uint32_t words[TWISTER_WORDS];
    uint32_t next;
    uint32_t seed;
    uint32_t blocks; // how many the seed has given; the last is in `words`
} Twister;

// Cheap, as some scenes reseed before every call: the work waits for a draw, and is not repeated.
void twister_seed(Twister *twister, uint32_t seed);
uint32_t twister_draw(Twister *twister);
double twister_fraction(Twister *twister);              // from 0 to 1 inclusive
uint32_t twister_up_to(Twister *twister, uint32_t max); // inclusive
