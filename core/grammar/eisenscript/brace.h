// The operators between braces.
#pragma once

#include "core/grammar/eisenscript/lexer.h"

// Reads `{ operators }` and adds it to the grammar's loops.
bool brace_read(Lexer *lexer, uint32_t count);
bool brace_is_operator(Span word);
