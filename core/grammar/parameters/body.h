// From written statements to plain ones.
#pragma once

#include "core/grammar/parameters/binder.h"

// Gives a definition statements of its own in place of the written ones that it has. One whose
// count comes to 0 is left out, and one whose braces use `i` becomes a statement for each turn.
bool body_bind(Binder *binder, uint32_t index);
