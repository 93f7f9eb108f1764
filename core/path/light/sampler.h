// The random numbers of one path. Over a pixel's samples, each pair of them is a shuffled and
// scrambled Sobol sequence.
#pragma once

#include "core/base/math/box.h"
#include "core/path/ray/shuffle.h"
#include "core/scene/table/lineage.h"

// Each from 0 up to 1.
typedef struct {
    double u, v;
} Chance;

typedef struct {
    uint32_t seed;     // of the pixel, and then of each pair in turn
    uint32_t reversed; // the sample's number, with its bits in reverse
} Sampler;

static inline Sampler sampler_of(uint32_t pixel, uint32_t sample) {
    return (Sampler){hash_mix(pixel + 0x2545f491U), reverse_bits(sample)};
}

// The same for all of the pixel's samples.
static inline uint32_t sampler_salt(Sampler *sampler) {
    sampler->seed += 0x9e3779b9U;
    return hash_mix(sampler->seed);
}

static inline Chance sampler_pair(Sampler *sampler) {
    uint32_t salt = sampler_salt(sampler);
    uint32_t first = shuffled_sample(sampler->reversed, salt), second = first;
    // Sobol's second dimension is Pascal's triangle, modulo 2.
    second ^= second >> 1 & 0x55555555U;
    second ^= second >> 2 & 0x33333333U;
    second ^= second >> 4 & 0x0f0f0f0fU;
    second ^= second >> 8 & 0x00ff00ffU;
    second ^= second >> 16;
    return (Chance){reverse_bits(scramble_upward(first, salt * 0x85ebca6bU)) * 0x1p-32,
                    reverse_bits(scramble_upward(second, salt * 0xc2b2ae35U)) * 0x1p-32};
}

static inline double sampler_number(Sampler *sampler) {
    uint32_t salt = sampler_salt(sampler), sample = shuffled_sample(sampler->reversed, salt);
    return reverse_bits(scramble_upward(sample, salt * 0x85ebca6bU)) * 0x1p-32;
}

// Whether something with this probability happens. `chance` is then as good as new.
static inline bool chance_decides(double *chance, double probability) {
    bool happens = *chance < probability;
    *chance = happens ? *chance / probability : (*chance - probability) / (1 - probability);
    return happens;
}

// The cosine and the sine of a share of a turn, to within 1e-6. The library's take longer than a
// ray.
static inline Chance on_circle(double turns) {
    double a = (turns - 0.5) * M_PI_2, square = a * a;
    double sine =
        a *
        (1 + square * (-1. / 6 + square * (1. / 120 + square * (-1. / 5040 + square / 362880))));
    double cosine =
        1 + square * (-0.5 + square * (1. / 24 + square * (-1. / 720 + square * (1. / 40320))));
    double s = 2 * sine * cosine, c = (cosine - sine) * (cosine + sine);
    return (Chance){(s - c) * (s + c), -2 * s * c};
}

// The unit vector with this z, so far around the z axis.
static inline Vec3 at_height(double z, double turns) {
    Chance around = on_circle(turns);
    double radius = sqrt(greater((1 - z) * (1 + z), 0));
    return (Vec3){radius * around.u, radius * around.v, z};
}

// Evenly within a cone, whose `spread` is 1 less the cosine of its half angle.
static inline Vec3 in_cone(Vec3 axis, double spread, Chance chance) {
    Affine axes = axes_around(axis);
    return affine_vector(&axes, at_height(1 - spread * chance.u, chance.v));
}
