// Builds a scene from the input, in the language that FUZZ_NAME ends in. The exact route's budget
// is small, so that inputs reach the rule table too.
#include "core/scene/scene.h"

#ifndef FUZZ_NAME
#define FUZZ_NAME "fuzz.es"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    SceneDesc desc = {.exact_budget = 200};
    scene_destroy(scene_parse(FUZZ_NAME, (const char *)data, size, &desc, &err));
    return 0;
}
