// The colours of the shade modes that show a depth, a position or a level, for engines on the CPU.
#pragma once

#include <stdint.h>

#include "core/base/math/vec.h"
#include "core/base/optics.h"

// In linear light. `direction` is the ray's, and `middle` the depth that is shown as a middle grey.
Vec3 false_color(ShadeMode mode, uint32_t level, Vec3 direction, double depth, double middle);
