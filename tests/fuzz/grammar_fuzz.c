// Parses the input, in the language that FUZZ_NAME ends in, and builds the scene if it is small,
// since one large scene takes as long as thousands of parses. The exact route's budget is small
// too, so that inputs reach the rule table.
#include "core/grammar/parse.h"
#include "core/scene/scene.h"
#include "tests/fuzz/plant.h"

#ifndef FUZZ_NAME
#define FUZZ_NAME "fuzz.es"
#endif

enum { MOST_CALLS = 200 };

static bool is_small(const Grammar *grammar) {
    double calls = 0;
    for (uint32_t i = 0; i < arrcount(grammar->definitions); i++)
        calls += (double)grammar->definitions[i].product;
    return calls <= MOST_CALLS;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    SceneDesc desc = {.grammar.plant_limits = &SMALL_PLANT, .exact_budget = 200};
    Grammar *grammar = grammar_parse(FUZZ_NAME, (const char *)data, size, &desc.grammar, &err);
    try_plant(grammar);
    if (grammar && is_small(grammar))
        scene_destroy(scene_parse(FUZZ_NAME, (const char *)data, size, &desc, &err));
    grammar_destroy(grammar);
    return 0;
}
