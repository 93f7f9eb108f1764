// `import "FILE" as NAME`.
#pragma once

#include "core/grammar/eisenscript/lexer.h"

// Leaves only the opening quote of each file's name in a line, so that neither macros nor the lexer
// can touch it. The quote's place leads back to the name.
void import_hide_names(Text *line);

bool import_is_next(const Lexer *lexer);
// Adds it to the grammar's imports, and stops at the NAME.
bool import_read(Lexer *lexer);
