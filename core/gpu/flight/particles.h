// Particles that moving surfaces emit in live frames. They are drawn over the 8-bit pixels, and are
// in no float channel.
#pragma once

#include "core/gpu/flight/motion.h"

enum { PARTICLES_EMITTER, PARTICLES_RECORDS, PARTICLES_STREAKS, PARTICLES_BUFFERS };

typedef struct {
    Buffer buffers[PARTICLES_BUFFERS];
    Scope scope;
    uint32_t batches; // emitted since the particles began
} Particles;

// It must not move afterwards, and scope_finish() frees it.
void particles_init(Particles *particles, const Scope *motion);

// Over the live frame that the pipeline has just shaded. `seconds` have passed since the last one,
// or NAN if there was none.
bool particles_draw(Particles *particles, Pipeline *pipeline, const ViewRoots *view, double seconds,
                    bool motion_known, Error *err);
