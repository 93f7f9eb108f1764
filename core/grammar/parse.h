// From the text of a scene, in any language, to its grammar.
#pragma once

#include "core/grammar/grammar.h"

// A name that ends in .lsys is a turtle L-system, one in .l a model of cpfg's, and any other
// EisenScript. Copies what it keeps.
Grammar *grammar_parse(const char *name, const char *text, size_t length, const GrammarDesc *desc,
                       Error *err);
