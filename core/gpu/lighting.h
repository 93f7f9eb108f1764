// The lights and backdrop of a frame, as the shaders take them.
#pragma once

#include "core/base/math/box.h"
#include "core/engine/lights.h"
#include "shaders/layout.h"

static inline vec4 lighting_vector(Vec3 v, float w) {
    return (vec4){(float)v.x, (float)v.y, (float)v.z, w};
}

// Sets the block's lights and colours.
void lighting_describe(const Shot *shot, KeyLight key, ShadingBlock *block);

// Sets the block's taps for the sample of this number.
void lighting_jitter(uint32_t number, ShadingBlock *block);
