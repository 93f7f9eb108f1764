// How each sample of a frame treats points, in every engine.
#pragma once

#include <stdint.h>

#include "core/scene/scene.h"
#include "core/view/lens.h"
#include "shaders/layout.h"

typedef struct {
    bool porous;     // a point lets the ray through as often as its objects would
    uint32_t number; // which decides the ray's luck
    float pixels;    // the longest side of a point
} PointSample;

static inline bool points_are_porous(const Scene *scene, int samples) {
    return samples > 1 && !scene->grammar->solid_points;
}

// That at a pixel's centre, which gives the depths.
#define POINT_SAMPLE_SOLID ((PointSample){.pixels = POINT_PIXELS})

// Sample `index` of a frame whose points are porous. Each opens rules at a slightly different size,
// so that a rule fades into its calls as the camera comes nearer.
PointSample point_sample_at(int index, int count);
// Those sizes, from the smallest at 0 to the largest at 1.
float point_pixels_at(double share);

// Of the samples from `first` to before `end`, the one with `place` others that have larger points.
int point_sample_by_size(int first, int end, int place);

double lens_tip_pixels(const Lens *lens); // see shaders/impostor_layout.h
