// A panorama as a light: what it shows in a direction, and directions toward its bright parts.
#pragma once

#include "core/base/panorama.h"
#include "core/path/light/sampler.h"

// Choices among `count` things: each has the sum of the chances before it, and the last is 1.
typedef struct {
    float *sums;
    uint16_t *starts; // for each of `count` equal steps of chance, the choice at its start
} Choices;

// Zeroed, it has no panorama. Directions are in the world's frame.
typedef struct {
    const Panorama *panorama;
    uint64_t digest;
    Vec3 mean;
    bool uneven; // enough for paths to aim at it
    int shift;   // a cell has 2^shift texels each way
    int columns, rows;
    double *heights; // of the rows' edges, from 1 down to -1
    Choices of_row, of_cell;
} EnvironmentLight;

// Does nothing if it has this picture already. `panorama` may be NULL, and else must outlive its
// use.
void environment_update(EnvironmentLight *light, const Panorama *panorama);
void environment_finish(EnvironmentLight *light);

typedef struct {
    Vec3 radiance;
    double density; // of environment_sample(); 0 if the light is even
} EnvironmentRay;

// `smooth` mixes neighbouring texels, for a ray that shows the picture itself.
EnvironmentRay environment_along(const EnvironmentLight *light, Vec3 direction, bool smooth);
// The light must be uneven.
EnvironmentRay environment_sample(const EnvironmentLight *light, Chance chance, Vec3 *direction);
