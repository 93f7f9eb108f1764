// A loop written out. Its call k applies the braces of turns 1 to k, which differ if they use `i`.
// So that the work is not quadratic, those are joined into a few lone braces, and the braces of all
// the calls share their operators.
#pragma once

#include "core/grammar/parameters/binder.h"

// The arrays are stb_ds arrays.
typedef struct {
    Loop *braces;
    uint32_t *starts; // call k, from 0, has the braces from starts[k] up to starts[k + 1]
} Turns;

// `place` is the statement's. Finish `turns` even after a failure.
bool turns_unroll(Binder *binder, const Loop *written, uint32_t count, uint32_t place,
                  Turns *turns);
void turns_finish(Turns *turns);
