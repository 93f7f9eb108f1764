// Points that moving surfaces shed in live frames. They are laid over the picture, and are no part
// of its depth.
#pragma once

#include "core/film/studio.h"
#include "core/tree/live.h"

enum {
    PARTICLES_SHEDDING,
    PARTICLES_RECORDS,
    PARTICLES_SPARKS,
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
bool particles_draw(Particles *particles, Studio *studio, const LiveTree *live,
                    const ViewRoots *view, Error *err);
