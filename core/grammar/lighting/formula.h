// Settings of light as lists of numbers, any of which may use t.
#pragma once

#include "core/grammar/grammar.h"

enum { FORMULA_MOST_NUMBERS = 9 }; // those of a sky

// How many numbers a setting has, each of which is an operand. 0 if it cannot use t.
int formula_length(LightWord word);

// Gives a setting the value of its operands at a time, or reports the place of one that fails or is
// out of range. The setting keeps its kind: a fog with a distance stays one. Without `input`, an
// operand that varies is 1.
bool formula_evaluate(const Grammar *grammar, LightWord word, const Operand *operands,
                      const ExprInput *input, Light *light, Error *err);

// Whether some setting uses t. A scene with such a light moves, though its objects may not.
bool light_moves(const Light *light);
// Gives each setting that uses t its value at this time, so that the light no longer moves.
// Renderers do this to every shot. `grammar` is that of the scene whose light it is.
bool light_at(const Grammar *grammar, double time, Light *light, Error *err);
