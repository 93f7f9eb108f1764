// Sorts shades by their materials, into no more groups than there are swatches.
#pragma once

#include "core/impostor/shade.h"

// Gives each shade its group as its `swatch`, and each group a material. Returns how many there
// are, which is at least 1. Lights join only each other, under the strongest of them.
uint32_t material_groups_make(Shade *shades, uint32_t count, const Table *table,
                              uint32_t materials[IMPOSTOR_SWATCHES]);
