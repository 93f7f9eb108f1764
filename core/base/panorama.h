// A picture of the light that arrives from all around.
#pragma once

#include <stdint.h>

#include "core/base/math/vec.h"

// Equirectangular, in the world's frame: +y is at the top, -z in the middle and +x to its right.
typedef struct {
    int width, height;
    float *rgb; // linear light, finite and not negative; the top row comes first
    uint64_t digest;
} Panorama;

// Both coordinates run from 0 to 1, from the top left.
static inline Vec3 panorama_direction(double u, double v) {
    double longitude = (2 * u - 1) * M_PI, across = sin(v * M_PI);
    return (Vec3){across * sin(longitude), cos(v * M_PI), -across * cos(longitude)};
}
