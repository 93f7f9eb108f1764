// What a ray has met: its place, normal, colour and material, worked out only once they are needed.
#pragma once

#include "core/path/ray/walk.h"

// Fills the ray's surface from the walk's hit.
void surface_describe(Walk *walk, Finding finding);

// Whether the ray ends at a surface that may be translucent or glass. Glass that a RAY_TO_KEY
// passes tints its light.
bool surface_stops(Walk *walk, const RayHit *hit);

// Whether the ray meets a solid's far wall. That of glass is moved a little nearer, so that it
// comes before whatever the glass stands on.
bool surface_shuts_in(Walk *walk, RayHit *hit);
