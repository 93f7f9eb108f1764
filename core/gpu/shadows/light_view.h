// The view from a light that one shadow map holds.
#pragma once

#include "core/gpu/pipeline.h"

enum { SHADOW_TEXEL_SIZE = 2 * sizeof(uint32_t) };

// In the eye's view space, in the camera's units.
typedef struct {
    Vec3 eye, forward, up;
    double spread; // the tangent of half its angle
    double middle; // the depth of what it is for
    double near;   // nothing nearer to the light is drawn
    int side;      // in texels; 0 if there is no such map
    int first;     // texel, in the buffer of all maps
    // The share of the light that gets past what lies nearer to it, at the map's corners.
    double beyond[4];
} LightView;

Affine light_view_axes(const LightView *view); // from its space to the eye's
// Takes it from one view space to another.
LightView light_view_moved(const LightView *view, const Affine *move);

// Whether one view shows all that another does, from the same light, and is not much coarser. It
// may be narrower by the ratio `tolerance`.
bool light_view_serves(const LightView *held, const LightView *wanted, double tolerance);

// What draws the map, for the shot in whose view space it lies.
Pose light_view_pose(const LightView *view, const Pose *from);
Viewport light_view_viewport(const LightView *view, const GpuTable *table, bool porous);

// Copies a transparency layer of the visibility buffer's tile to the scope's "shadows". `block` is
// its "map_copy".
bool light_view_keep(const LightView *view, const Scope *scope, Buffer *block,
                     const VisBuffer *drawn, int layer, Error *err);

// For shading. The eye's lengths are in units of 2^exponent.
ShadowMap light_view_record(const LightView *view, int exponent);
