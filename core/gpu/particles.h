// Particles that moving surfaces emit in live frames. They are drawn over the 8-bit pixels, and are
// in no float channel.
#pragma once

#include "core/gpu/pipeline.h"
#include "core/visibility/live.h"

enum {
    PARTICLES_EMITTER,
    PARTICLES_RECORDS,
    PARTICLES_STREAKS,
    PARTICLES_EARLIER_CALLS,
    PARTICLES_BUFFERS
};

typedef struct {
    Buffer buffers[PARTICLES_BUFFERS];
    Scope scope;
    uint32_t batches;  // emitted so far
    double time;       // of the last frame; not a number if there was none
    uint32_t revision; // the table's revision in the last frame
} Particles;

// It must not move afterwards. `store` is the live tree's scope, and scope_finish() frees it.
void particles_init(Particles *particles, const Scope *store);

// Follows each live update and its shading.
bool particles_draw(Particles *particles, Pipeline *pipeline, const LiveTree *live,
                    const ViewRoots *view, Error *err);
