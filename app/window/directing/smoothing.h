// Takes the shake of the hand out of a recorded flight.
#pragma once

#include "app/window/directing/look.h"
#include "core/view/zoom/roots.h"

enum { SMOOTHED_A_SECOND = 10 };

// `samples` ascend in time from 0, at any pace. The result runs from `start` for the nearest whole
// number of seconds, with SMOOTHED_A_SECOND keys in each, and begins and ends with exactly the
// first sample and the last. It is an stb_ds array; the caller frees it with smoothing_free().
PathKey *smoothing_run(ChainCache *chains, const PathKey *samples, size_t count, double start);
void smoothing_free(PathKey *keys);

// NULL unless NAME=VALUE is that of one of the scene's sliders.
const Slider *smoothing_slider(const Scene *scene, const char *define);
