// Every pass that shades the visibility buffer, with what it reads and writes.
#pragma once

#include "core/gl/passes.h"

typedef enum {
    PASS_OCCLUDE_LIVE,
    PASS_SHADE_LIVE,
    PASS_SHOW_STORE,

    PASS_MAP_SHADOWS,
    PASS_OCCLUDE_SAMPLE,
    PASS_ACCUMULATE,
    PASS_ADD_BACKDROP,
    PASS_OUTPUT_DEPTHS,
    PASS_RESOLVE_SAMPLES,

    PASS_MOVE_PARTICLES,
    PASS_SHOW_PARTICLES,
    PASS_EMIT_PARTICLES,
    SHADING_PASS_COUNT
} ShadingPassId;

extern const Pass SHADING_PASSES[SHADING_PASS_COUNT];
