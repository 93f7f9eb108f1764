// Sorts the surfaces that a cell's rays have met, by colour and by normal, into a few lobes.
#pragma once

#include "core/impostor/impostor.h"

// What is seen of one swatch, on surfaces that mostly face along one axis.
typedef struct {
    double weight;
    Vec3 normal; // a weighted sum
} Bin;

// Zeroed, they are empty.
typedef struct {
    Bin of[IMPOSTOR_SWATCHES][3];
} Bins;

void bins_add(Bins *bins, uint32_t swatch, Vec3 normal, double weight);

// Returns the number of lobes. Each swatch keeps its share, though the bins are changed.
uint32_t bins_to_lobes(Bins *bins, Lobe lobes[IMPOSTOR_LOBES]);
