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

typedef struct {
    Vec3 origin;    // depths are counted from here; it is the eye in every lens of LensKind
    Vec3 direction; // unit
    double x, y;    // its position in the picture
} Ray;

// The ray that a position sees along; false outside the lens.
bool lens_ray(const Lens *lens, double x, double y, Ray *ray);

// Where a point of view space is seen, which may be off the picture; false if it has no image.
bool lens_project(const Lens *lens, Vec3 point, double *x, double *y);

// How wide a pixel is at a depth along a unit direction, in the units of the depth. It decides
// which nodes are points and how thick lines are.
double lens_pixel_width(const Lens *lens, Vec3 direction, double depth);

static inline Vec3 ray_point(const Ray *ray, double depth) {
    return vec_add(ray->origin, vec_scale(ray->direction, depth));
}
