// The camera between keys that may be at different addresses.
#pragma once

#include "core/view/path/segment.h"
#include "core/view/zoom/roots.h"

// A segment and its two neighbours.
enum { SPLINE_MAX_KEYS = 4 };

// `time` lies within the keys' times, which ascend, and calls are where `scene_time` has them. The
// result's address is the start of a key's, and borrows from it.
bool spline_at(ChainCache *chains, const Keyframe *keys, size_t count, double time,
               double scene_time, Keyframe *result, Error *err);
