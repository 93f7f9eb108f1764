// The keys of `set`, and how each reads its value.
#pragma once

#include "core/grammar/reader.h"

// `set material`, which has several words, is left to each language.
bool set_read(Reader *reader, Span key, Span value, SetStatement *set);
// Whether a value that starts with this word has a second one.
bool set_value_goes_on(Span key, Span word);
