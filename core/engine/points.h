// How each sample of a frame treats points, in every engine.
#pragma once

#include <stdint.h>

#include "core/view/lens.h"

// Zeroed, it is the sample at a pixel's centre, to which points are solid.
typedef struct {
    bool porous;     // a point lets the ray through as often as its objects would
    uint32_t number; // which decides the ray's luck
    double octaves;  // by which points may be larger than POINT_PIXELS
} PointSample;

// Sample `index` of a frame whose points are porous. Each opens rules at a slightly different size,
// so that a rule fades into its calls as the camera comes nearer.
PointSample point_sample_at(int index, int count);

float point_sample_pixels(PointSample sample); // the longest side of a point
double lens_tip_pixels(const Lens *lens);      // see shaders/impostor_layout.h
