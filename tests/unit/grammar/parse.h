// Grammars from text, for tests. The ending of a name picks the language.
#pragma once

#include "core/grammar/parse.h"

// Fails the test if the text is refused. `desc` may be NULL.
Grammar *parse_accepted(const char *name, const char *text, const GrammarDesc *desc);
// Fails the test unless the text is refused as bad input, with a message that holds `words`.
Error parse_refused(const char *name, const char *text, const char *words);
