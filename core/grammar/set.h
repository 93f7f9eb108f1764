// The keys of `set`, and how each reads its value.
#pragma once

#include "core/grammar/reader.h"

bool set_read(Reader *reader, Span key, Span value, SetStatement *set);
