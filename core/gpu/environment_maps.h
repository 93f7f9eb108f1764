// Turns a panorama into what the shaders light a scene with: see shaders/environment_layout.h.
#pragma once

#include <stddef.h>

#include "core/base/error.h"
#include "core/base/panorama.h"

// A small, strong light in a panorama: whatever is brighter than `floor` near its direction.
typedef struct {
    bool found;
    Vec3 toward;   // in the world
    Vec3 light;    // what a white matte surface that faces it gives back
    double cosine; // of the angle within which it lies
    float floor;
} EnvironmentSun;

typedef struct {
    uint64_t *texels; // the caller frees them
    size_t count;
    int width, height; // of the sharp picture
    EnvironmentSun sun;
} EnvironmentMaps;

// With `take_sun`, a sun is looked for, and left out of the blurred pictures. The sharp one shrinks
// if there would be more than `most_texels`.
bool environment_maps_make(const Panorama *panorama, bool take_sun, size_t most_texels,
                           EnvironmentMaps *maps, Error *err);
