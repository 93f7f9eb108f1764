// The names of rules in an EisenScript file, which may be used before they are defined.
#pragma once

#include <locale.h>

#include "core/grammar/reader.h"

typedef struct {
    char *key; // in lower case
    uint32_t value;
} NameEntry;

// Zeroed, it is empty.
typedef struct {
    NameEntry *rules;
    Span *first_use; // of each rule after the start rule
    char *lowered;
    locale_t utf8;
} Names;

uint32_t names_find(Names *names, Reader *reader, Span name); // adds a rule for a new name
bool names_is_primitive(Span name);
// Makes a primitive of each rule that has no definition, or reports it, and puts each rule's
// definitions side by side.
bool names_resolve(const Names *names, Reader *reader);
void names_finish(Names *names);
