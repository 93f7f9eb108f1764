// The symbol table: the names of rules, which may be used before they are defined.
#pragma once

#include "core/grammar/reader.h"

typedef struct {
    char *key; // in lower case
    uint32_t value;
} Symbol;

// Zeroed, it is empty.
typedef struct {
    Symbol *rules;
    Span *first_use; // of each rule after the start rule
} Symbols;

uint32_t symbols_find(Symbols *symbols, Reader *reader, Span name); // adds a rule for a new name
bool symbols_is_primitive(Span name);
// Makes a primitive of each rule that has no definition, with its tag's material, or reports it.
// Puts each rule's definitions side by side.
bool symbols_resolve(const Symbols *symbols, Reader *reader);
void symbols_finish(Symbols *symbols);
