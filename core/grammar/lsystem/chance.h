// The random numbers of an L-system. One stream chooses among productions, and another serves the
// functions of expressions. Both are cpfg's, unless a twister takes their place.
#pragma once

#include "core/grammar/twister.h"

typedef struct {
    unsigned short choices[3], numbers[3]; // for erand48()
    Twister *twister;                      // may be NULL
    uint32_t salt;                         // the user's seed, which srand() must not undo
    bool has_spare, has_choice;
    double spare;  // a normal deviate that is left over
    double choice; // the next one, if it is fixed
    uint64_t draws;
} Chance;

Chance chance_of_cpfg(void);                         // as that program starts
void chance_scramble(Chance *chance, uint32_t hash); // starts both streams anew
void chance_seed(Chance *chance, uint32_t seed);     // as srand()

// From 0 to 1.
double chance_choice(Chance *chance);
void chance_draw_ahead(Chance *chance); // the next choice, whether or not one is made
double chance_uniform(Chance *chance);
double chance_normal(Chance *chance);
double chance_beta(Chance *chance, double alpha, double beta); // both above 0

uint32_t chance_hash(uint32_t hash, uint32_t more);
