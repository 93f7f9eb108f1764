// A mesh's walls are graded from the colour before its call to the colour after. A triangle has one
// colour, so a wall whose ends differ visibly is cut into strips.
#pragma once

#include "core/scene/table/tint.h"

bool mesh_colors_differ(Rgb one, Rgb other);
int mesh_strips(Color from, Color to); // 1 or SHAPE_GRADED_STRIPS
Hsva mesh_color(Color from, Color to, float along);
