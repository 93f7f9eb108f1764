// What a ray has met: its place, normal, colour and material, worked out only once they are needed.
#pragma once

#include "core/path/ray/walk.h"

// Fills the ray's surface from the walk's hit.
void surface_describe(Walk *walk, Finding finding);
