// Macros as in C, over text that remembers its places. What a macro's body puts in has the place of
// its use, and an argument keeps its own. # and ## are the turtle's symbols, and no operators.
#pragma once

#include <glib.h>

#include "core/grammar/reader.h"

typedef struct {
    Reader *reader;
    GHashTable *by_name;
    size_t work;
} CMacros;

CMacros c_macros_create(Reader *reader);
void c_macros_finish(CMacros *macros);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CMacros, c_macros_finish)

// `parameters` is NULL for a macro with no parentheses, and is taken over. One that is `fixed`, as
// by -D, stays as it is whatever the files say.
void c_macros_define(CMacros *macros, Span name, char **parameters, Span body, bool fixed);
void c_macros_undefine(CMacros *macros, Span name);
bool c_macros_has(CMacros *macros, Span name);
bool c_macros_was_named(CMacros *macros, Span name); // by any file

// Adds text from `start` up to `end`, with its macros replaced.
bool c_macros_expand(CMacros *macros, const Text *text, size_t start, size_t end, Text *out);

// The length of the name, number, quotation or single character that the text starts with.
size_t c_macros_token_length(Span text);
