// The keys of `set`, and how each reads its value.
#pragma once

#include "core/grammar/reader.h"

// `set material`, which has several words, is left to each language.
bool set_read(Reader *reader, Span key, Span value, SetStatement *set);
// Whether the next word belongs to a value, which is not empty.
bool set_value_goes_on(const Reader *reader, Span key, Span value, Span next);
