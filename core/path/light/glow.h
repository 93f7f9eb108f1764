// The glowing objects that paths aim at. There may be endlessly many, so only those that look
// largest are listed; paths meet the rest by chance.
#pragma once

#include "core/path/light/glow_list.h"
#include "core/path/light/sampler.h"

// A ball around some glowers.
typedef struct {
    Vec3 centre;
    double radius, power;
    uint32_t parent; // of a shell: itself
    uint32_t first;  // of two clusters in a row; or, with `alone`, a glower
    bool alone;
} Cluster;

// Zeroed, it is empty. The arrays are stb_ds's.
typedef struct {
    bool *rows;      // whether anything below each row glows; NULL if none does
    Glower *glowers; // by ascending id
    Cluster *clusters;
    uint32_t shells; // the first so many clusters hold all, each those of one range of distances
} Glow;

void glow_update(Glow *glow, const Stage *stage);
void glow_finish(Glow *glow);

// Where light is gathered, in the camera's units.
typedef struct {
    Vec3 place, normal;
} Gatherer;

typedef struct {
    Vec3 direction;
    double density; // 0 if there is nothing to aim at
    uint32_t id;    // it counts only if a ray meets this object first
} GlowRay;

// There must be a glower.
GlowRay glow_sample(const Glow *glow, const Gatherer *from, double which, Chance where);
// With which glow_sample() aims this way at an object.
double glow_density(const Glow *glow, const Gatherer *from, Vec3 direction, uint32_t id);
