// Smooth gradient noise within -1 and 1, with features about 1 apart. shaders/lib/noise.glsl is the
// same in floats. Scenes depend on its values, so they must never change.
#pragma once

#include "core/base/math/interval.h"

double noise_at(double x, double y, double z);
// Holds every value in a box.
Interval noise_within(Interval x, Interval y, Interval z);
