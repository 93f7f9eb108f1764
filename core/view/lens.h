// Lenses, in view space: x to the right, y up, z toward the target, and the eye at the origin.
// Picture positions are in pixels from the bottom left corner, so centres lie at halves.
// shaders/lib/lens.glsl does the same on the GPU.
#pragma once

#include <stdbool.h>

#include "core/base/math/vec.h"
#include "core/base/optics.h"

typedef struct {
    LensKind kind;
    double fov;  // degrees: vertical for perspective, the full angle for dome
    double tilt; // degrees, dome only
    int width, height;
} Lens;

// The unit direction that a position sees; false outside the lens.
bool lens_ray(const Lens *lens, double x, double y, Vec3 *direction);

// Where a unit direction is seen, which may be off the picture; false if it has no image.
bool lens_project(const Lens *lens, Vec3 direction, double *x, double *y);

// Pixels a radian around a unit direction d: a pixel at distance r is r / density wide. With W and
// H the picture's size, a the angle from the lens's axis (the zenith, for dome), stretch =
// min(a / sin a, 6), and (x, y) the image of d from -1 to 1:
//   perspective  H / (2 tan(fov / 2)) / max(d.z, 0.25)
//   fisheye360   sqrt(W H) / 4 * max(sqrt(sqrt((1 - x^2) (1 - y^2)) stretch), 0.5)
//   dome         sqrt(W H stretch) / fov
//   equirect     sqrt(W H / (2 max(cos latitude, 1 / 6))) / pi
double lens_density(const Lens *lens, Vec3 direction);
