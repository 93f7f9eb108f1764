// Points that moving surfaces shed in live frames. They are laid over the picture, and are no part
// of its depth.
#pragma once

#include "core/gpu/pipeline.h"
#include "core/tree/live.h"

enum {
    PARTICLES_EMITTER,
    PARTICLES_RECORDS,
    PARTICLES_STREAKS,
    PARTICLES_EARLIER_CALLS,
    PARTICLES_BUFFERS
};

typedef struct {
    Buffer buffers[PARTICLES_BUFFERS];
    uint32_t batches;  // shed so far
    double time;       // of the last frame; not a number if there was none
    uint32_t revision; // of the table, then
} Particles;

void particles_init(Particles *particles);
void particles_finish(Particles *particles);
void particles_reset(Particles *particles);

// Follows each live update and its shading.
bool particles_draw(Particles *particles, Pipeline *pipeline, const LiveTree *live,
                    const ViewRoots *view, Error *err);
