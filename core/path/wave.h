// Follows many paths together, surface by surface, so that their rays can be traced in turns.
#pragma once

#include "core/path/gather.h"

enum { WAVE_PATHS = 256 };

// What one thread works with.
typedef struct {
    Tracer *tracer;
    Path paths[WAVE_PATHS];
    Gathering gatherings[WAVE_PATHS];
    PathRay *rays[WAVE_PATHS];
} Wave;

// For the first `count` paths, each of which has its sampler and its ray from the camera. Gives
// each its result.
void wave_follow(Wave *wave, const Moment *moment, size_t count);
