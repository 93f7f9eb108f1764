// The derived word of a plant, before the homomorphism, as cpfg writes it.
#pragma once

#include <stdio.h>

#include "core/grammar/grammar.h"

// A word past the plant's limit is refused before any of it is written.
bool word_text_write(const Grammar *grown, FILE *out, Error *err);
