// From EisenScript's source to its words.
#pragma once

#include "core/grammar/reader.h"

typedef struct {
    Reader *reader;
    Span word; // the current one; empty at the end
    Span rest;
} Lexer;

// Takes the comments out of the reader's text, and steps to the first word.
bool lexer_start(Lexer *lexer, Reader *reader);
bool lexer_next(Lexer *lexer);

bool lexer_at(const Lexer *lexer, const char *word);
bool lexer_next_is(const Lexer *lexer, const char *word); // the one after the current one
bool lexer_at_number(const Lexer *lexer); // or what is meant for one, or an expression
// Reports that `what` should stand in place of the current word. Returns false.
bool lexer_expected(const Lexer *lexer, const char *what);
