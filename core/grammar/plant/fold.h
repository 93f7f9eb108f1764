// Draws a long word that repeats itself, so that its equal parts share a rule.
#pragma once

#include "core/grammar/plant/drawing.h"

// Outgrows the machine if the word has too many different parts.
bool fold_draw(Drawing *drawing, const Word *interpreted);
