// The value of `set colorpool`.
#pragma once

#include "core/grammar/reader.h"

bool pool_read(Reader *reader, Span value, Pool *pool); // the pixels are malloc's
