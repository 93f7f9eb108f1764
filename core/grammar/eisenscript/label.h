// `as NAME` after a call.
#pragma once

#include "core/grammar/eisenscript/lexer.h"

// Those of one body, in lower case. Zeroed, it is empty.
typedef struct {
    struct {
        char *key;
    } * names;
} Labels;

void labels_finish(Labels *labels); // leaves it empty

// False if a rule has the name `as`.
bool label_is_keyword(const Lexer *start);
// An ASCII letter or _, and then those and digits.
bool label_is_name(Span word);
// From the `as` on.
bool label_read(Lexer *lexer, Labels *labels, Label *label);
