// A live frame's receivers: a small picture of its depths, which the CPU reads a frame later.
#pragma once

#include "core/gpu/pipeline.h"
#include "core/gpu/shadows/receivers.h"

// Zeroed, it has none on their way. buffer_finish() frees the buffer.
typedef struct {
    Buffer buffer;
    Lens lens; // of those on their way; it has no width if there are none
} CoarseDepths;

// Sends those of the pipeline's visibility buffer on their way, and sets `receivers`, an stb_ds
// array, to the last frame's, moved to this view. If it is to `wait`, they are this frame's.
bool coarse_depths_exchange(CoarseDepths *depths, Pipeline *pipeline, const Affine *camera_move,
                            bool wait, Receiver **receivers, Error *err);
