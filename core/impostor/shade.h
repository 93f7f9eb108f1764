// One of the many looks that a row's objects have, on its way into a swatch.
#pragma once

#include "core/impostor/impostor.h"

typedef struct {
    Tint tint;
    uint32_t material;
    double weight;   // above 0
    uint32_t swatch; // the one that it has joined
} Shade;
