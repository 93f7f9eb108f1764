// The list in parentheses after a rule's name: parameters where it is defined, and arguments where
// it is called.
#pragma once

#include "core/grammar/eisenscript/lexer.h"

typedef struct {
    Span name;
    Span list; // from its '(' on; empty if there is none
} Signature;

typedef struct {
    Span names[MAX_PARAMETERS];
    uint32_t count;
} Parameters;

Span signature_name(const Lexer *lexer); // of the current word
// Steps past the current word, and past a list that stands apart from it.
bool signature_read(Lexer *lexer, Signature *signature);

bool parameters_read(Reader *reader, Span list, Parameters *parameters);
// Adds them to the grammar's operands.
bool arguments_read(Reader *reader, Span list, Arguments *arguments);
// Once all rules are known: each call must have an argument for each parameter.
bool arguments_check_all(Reader *reader);
