// Reduces the many tints that lead to a row's objects to a few swatches, and those to a mean.
#pragma once

#include "core/impostor/shade.h"

// Fills the impostor's swatches. For a node of `color`, they give the shades' mean in linear light,
// and the mean of their glow.
void palette_choose(Shade *shades, uint32_t count, Hsva color, const Table *table,
                    Impostor *impostor);

// Of the impostor's swatches, with these weights.
MeanColor palette_mean(const Impostor *impostor, const double weights[IMPOSTOR_SWATCHES],
                       Hsva color, const Hsva *pool);
