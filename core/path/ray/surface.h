// What a ray has met: its place, normal, colour and material, worked out only once they are needed.
#pragma once

#include "core/path/ray/walk.h"

// Fills the ray's surface from the walk's hit.
void surface_describe(Walk *walk, Finding finding);

// Whether the ray ends at a surface that may be translucent or glass. Glass that a RAY_TO_KEY
// passes tints its light.
bool surface_stops(Walk *walk, const RayHit *hit);

// Whether the ray meets the far wall of a solid that it is in.
bool surface_shuts_in(Walk *walk, const RayHit *hit);
