// Places the shadow maps, so that they cover what the eye sees: cascades for a distant light, or a
// cube around a lamp.
#pragma once

#include "core/gpu/lighting.h"
#include "core/visibility/visbuffer.h"

enum { SHADOW_TEXEL_SIZE = 2 * sizeof(uint32_t) };

// In the eye's view space, in the camera's units.
typedef struct {
    Vec3 eye, forward;
    double fov;  // degrees
    double near; // nothing nearer to the light casts a shadow
} LightView;

typedef struct {
    LightView views[MOST_SHADOW_MAPS]; // the finest first
    int count;
    int side; // of each map, in pixels
} ShadowPlan;

// `overview` holds a small picture of the whole view, and `picture` is the lens of the real one.
ShadowPlan shadows_plan(VisBuffer *overview, const Lens *picture, double typical_depth,
                        KeyLight key);

// The shot that draws a map, for the shot that the plan was made from.
Shot shadows_shot(const ShadowPlan *plan, int map, const Shot *from);

// The maps as a camera near that of `from` reads them, in units of 2^unit_exponent.
void shadows_describe(const ShadowPlan *plan, const Shot *from, const Camera *reader,
                      int unit_exponent, ShadingBlock *block);
