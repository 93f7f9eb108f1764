// What it takes to tell how far a pixel's surface has moved since the live frame before.
#pragma once

#include "core/gpu/pipeline.h"
#include "core/visibility/live.h"

enum { MOTION_EARLIER_CALLS, MOTION_DISPLACEMENTS, MOTION_BUFFERS };

typedef struct {
    Buffer buffers[MOTION_BUFFERS];
    Scope scope; // it leads on to the live store's
    double time; // of the calls that are kept, or NAN
    uint32_t revision;
} SceneMotion;

// It must not move afterwards, and scope_finish() frees it.
void scene_motion_init(SceneMotion *motion, const Scope *store);

// Whether the scene has moved, and the frame that `live` has drawn can tell how.
bool scene_motion_is_known(const SceneMotion *motion, const GpuTable *table, const LiveTree *live);
// If so, this fills the displacements of the surveyed bins.
bool scene_motion_find(SceneMotion *motion, Pipeline *pipeline, Error *err);

// Keeps this frame's calls for the next.
bool scene_motion_keep(SceneMotion *motion, const GpuTable *table, Error *err);
