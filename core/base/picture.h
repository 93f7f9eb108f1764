// A rendered frame in memory.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

// The PNG encoder counts bytes in an int, which sets the second limit.
enum { PICTURE_MAX_SIDE = 32768, PICTURE_MAX_PIXELS = 16384 * 16384 };

// Both arrays start with the top row.
typedef struct {
    int width, height;
    uint8_t *rgba; // sRGB, alpha not premultiplied
    float *depth;  // distance from the eye at each pixel's centre; +infinity where nothing is
} Picture;

bool picture_size_is_valid(double width, double height); // whole, and within the limits
bool picture_init(Picture *picture, int width, int height, Error *err);
void picture_finish(Picture *picture); // accepts a zeroed picture

// Three bytes a pixel. The caller frees; NULL when out of memory.
uint8_t *picture_without_alpha(const Picture *picture);

static inline size_t picture_pixels(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}
