// The numbers in cpfg's data files, which blanks, commas or labels separate.
#pragma once

#include "core/base/math/vec.h"
#include "core/grammar/reader.h"

// Takes up to `most`, as long as they come next. Returns how many.
int numbers_take(Span *rest, double *numbers, int most);
// Passes over any labels before and between them.
bool numbers_expect(Reader *reader, Span *rest, double *numbers, int count, const char *what);
Span numbers_take_word(Span *rest); // up to a blank or a comma

static inline Vec3 numbers_vector(const double *numbers) {
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}
