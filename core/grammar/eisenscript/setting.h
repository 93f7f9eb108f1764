// `set KEY VALUE`.
#pragma once

#include "core/grammar/eisenscript/lexer.h"

// From the `set` on. Adds it to an stb_ds array, unless it holds for the whole scene.
bool setting_read(Lexer *lexer, uint32_t before_statement, SetStatement **sets);
