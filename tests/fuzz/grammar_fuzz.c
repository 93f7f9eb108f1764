// Parses and derives the input as the language that FUZZ_NAME ends in.
#include "core/scene/derive.h"

#ifndef FUZZ_NAME
#define FUZZ_NAME "fuzz.es"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    DeriveResult result;
    Grammar *grammar = grammar_parse(FUZZ_NAME, (const char *)data, size, NULL, &err);
    if (grammar)
        derive_run(grammar, &(DeriveDesc){.budget = 200}, &result, &err);
    grammar_destroy(grammar);
    return 0;
}
