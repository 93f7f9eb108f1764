// What a ray has met: its place, normal, colour and material, worked out only once they are needed.
#pragma once

#include "core/path/ray/walk.h"

// Of a HIT_SHAPE or a HIT_GIANT. It may have any length, and face either way.
Vec3 surface_normal(const Walk *walk, const RayHit *hit, const TableRow *row);

// Fills the ray's surface from the walk's hit.
void surface_describe(Walk *walk, Finding finding);
