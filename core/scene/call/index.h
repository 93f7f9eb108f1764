// One index of an address: the number of a call in its body, or the label that stands for that.
#pragma once

#include "core/grammar/grammar.h"

// From here on, indices stand for labels, and are the same within one process only.
#define FIRST_LABEL_INDEX 0xff000000U

// Of call `turn`, from 0, of the line with that label. Case does not matter.
uint32_t index_of_label(Span name, uint64_t turn);
// Such as "town" or "row:3"; NULL for a number.
const char *index_label(uint32_t index);
// Call `n` of a statement, by its label if it has one.
uint32_t index_of_call(const Grammar *grammar, uint32_t statement, uint64_t n);

// The number of the call that an index names, where it follows `level` good ones. `caller` is NULL
// if no rule runs there. The error says what was allowed.
bool index_find_call(const Grammar *grammar, const Definition *caller, uint32_t level,
                     uint32_t index, uint64_t *ordinal, Error *err);
