// The choices of `set choices address` on the exact route, which are those of the table route.
#pragma once

#include "core/scene/call/beat.h"

// One call's choices: a definition, and then those of the successors that it retires to.
typedef struct {
    double draw; // from 0 to 1
    uint32_t beat, retirements;
} Chooser;

Chooser chooser_of(uint32_t seed, uint32_t beat);
uint32_t chooser_next(Chooser *chooser, const Grammar *grammar, const Rule *rule);
