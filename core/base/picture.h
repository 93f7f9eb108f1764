// A rendered frame in memory.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

// Both arrays start with the top row.
typedef struct {
    int width, height;
    uint8_t *rgba; // sRGB, alpha not premultiplied
    float *depth;  // distance from the eye at each pixel's centre; +infinity where nothing is
} Picture;

bool picture_init(Picture *picture, int width, int height, Error *err);
void picture_finish(Picture *picture); // accepts a zeroed picture

static inline size_t picture_pixels(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}
