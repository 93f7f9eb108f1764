// Places the shadow maps, so that they cover what the eye sees: cascades for a distant light, or a
// cube around a lamp.
#pragma once

#include "core/gpu/lighting.h"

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

// `depths` are the keys of an overview that `lens` has drawn, in rows of `stride` from the bottom.
// `picture` is the lens of the picture itself, and `most_texels` is for all maps together.
ShadowPlan shadows_plan(const uint32_t *depths, int stride, const Lens *lens, const Lens *picture,
                        double typical_depth, KeyLight key, size_t most_texels);

// The shot that draws a map, for the shot that the plan was made from.
Shot shadows_shot(const ShadowPlan *plan, int map, const Shot *from);

// The maps as a camera near that of `from` reads them.
void shadows_describe(const ShadowPlan *plan, const Shot *from, const Camera *reader,
                      ShadingBlock *block);
