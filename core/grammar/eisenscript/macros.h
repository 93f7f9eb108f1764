// Names that are replaced wherever they occur in a line, even inside a longer word.
#pragma once

#include "core/grammar/reader.h"

enum { MACRO_MAX_NAME = 256, MACRO_MAX_COUNT = 100000, EXPANDED_MAX_BYTES = 32 << 20 };

typedef struct {
    Span name, value;      // borrowed
    uint64_t line, rounds; // the last line that it was replaced in, and how often
} Macro;

// The names form a trie, so the cost of a line does not grow with their number.
typedef struct {
    uint32_t child, sibling; // 0 for none
    uint32_t macro;          // one more than the index of the macro that ends here
    char byte;
} MacroNode;

// Zeroed, it is empty and tries names in ascending order.
typedef struct {
    bool in_order_defined;
    const bool *hidden; // from hiding_find(); borrowed
    Macro *all;
    MacroNode *nodes;
    uint32_t first[256]; // the node for each first byte
    Text spare;
    uint64_t lines, work;
} Macros;

Macro *macros_find(Macros *macros, Span name);
void macros_define(Macros *macros, Span name, Span value);
bool macros_expand(Macros *macros, Reader *reader, Text *line);
void macros_finish(Macros *macros);
