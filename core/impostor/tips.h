// What an endless rule ends in, where its materials decide that.
#pragma once

#include "core/impostor/parts.h"

// Fills only the swatches and the means. The tips of a cycle of rows have the material of its
// successor if that is a primitive, and else the materials of what it draws on the way down.
void tips_choose_swatches(const Stock *stock, const uint32_t *rows, uint32_t count, Impostor *tips);
