// Derives a plant step by step, with its whole word at hand, and draws that.
#pragma once

#include "core/grammar/plant/drawing.h"

// The word after so many steps, before the homomorphism. The machine has just started, and is
// outgrown by a word of more than `most_modules`.
bool written_derive(Machine *machine, const Style *style, uint32_t steps, uint64_t most_modules,
                    Word *word);

bool written_draw(Drawing *drawing, uint64_t most_modules);
