// Shares the aperture out among the samples of a settled frame. Lengths are in its radii.
#pragma once

#include "core/base/math/vec.h"

// Where a sample is drawn from; the first is the centre. A wide lens also looks sideways, so z
// spreads as far as x and y do.
Vec3 pupil_place(int index, int count);
// The radius of the part that each sample stands for. The parts overlap, and together they spread
// light as far, in the mean square, as the whole aperture.
double pupil_part(int count);
