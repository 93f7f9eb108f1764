// Depth of field in a settled frame.
#pragma once

#include "core/engine/aperture.h"

// The camera for a point of the aperture's unit disc. It turns so that the plane in focus stays
// put.
Camera camera_defocus(const Light *light, const Camera *camera, double x, double y);
