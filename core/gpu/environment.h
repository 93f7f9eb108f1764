// The environment that the GPU holds, and its part in a frame's light.
#pragma once

#include "core/engine/lights.h"
#include "core/gl/buffer.h"
#include "core/gpu/environment_maps.h"
#include "shaders/environment_layout.h"
#include "shaders/layout.h"

// Zeroed, it holds none.
typedef struct {
    uint64_t digest;
    bool sun_taken;
    ivec2 size; // of the sharp picture
    EnvironmentSun sun;
} GpuEnvironment;

int environment_use(const Shot *shot); // the value of the macro ENVIRONMENT

// Fills the buffer with the shot's environment, unless it has that already, or there is none.
bool environment_send(GpuEnvironment *held, const Shot *shot, Buffer *buffer, Error *err);

// Of the shot that was sent: whether a sun in its picture stands in for the key light.
bool environment_gives_key(const GpuEnvironment *held, const Shot *shot);

// Changes the lights that lighting_describe() has set, if the shot has an environment.
void environment_describe(const GpuEnvironment *held, const Shot *shot, ShadingBlock *block);
// Keeps the environment fixed in the world, for the view that is drawn.
void environment_orient(const ViewRoots *view, ShadingBlock *block);
