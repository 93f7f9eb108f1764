// The camera between keys that may be at different addresses.
#pragma once

#include "core/view/glide.h"
#include "core/view/stage.h"

// A glide and its two neighbours.
enum { ROUTE_MAX_KEYS = 4 };

// `time` lies within the keys' times, which ascend. `stage` may be NULL if all the addresses are
// the same. The result's address is the start of a key's, and borrows from it.
bool route_at(Stage *stage, const GlideKey *keys, size_t count, double time, GlideKey *result,
              Error *err);
