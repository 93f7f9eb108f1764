// Reads the value of a setting of light, whose numbers are expressions that may use t.
#pragma once

#include "core/grammar/reader.h"

// Fills the statement's value, and its formula if that is not constant.
bool formula_read(Reader *reader, LightWord word, Span value, SetStatement *set);
// Refuses a formula that uses anything but t.
bool formula_check_uses(Reader *reader, LightWord word, const SetStatement *set);

// Whether a value goes on into the next word, as it does on either side of a lone * or +.
bool formula_goes_on(Span value, Span next);
// Finds `count` numbers, in square brackets or not, with blanks or commas between them.
bool formula_split(Reader *reader, Span value, Span *numbers, int count);
