// Picks, from the many keys of a smoothed flight, few whose path stays close to all of them.
#pragma once

#include "app/window/directing/smoothing.h"

// `before` is the key that the flight will follow, which bends its start, or NULL. The stb_ds array
// is the caller's, and its keys borrow from `flight`. It has the first key and the last.
PathKey *thinning_run(ChainCache *chains, const PathKey *before, const PathKey *flight,
                      size_t count);
