#include "core/base/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool picture_size_is_valid(double width, double height) {
    return width == floor(width) && height == floor(height) && fmin(width, height) >= 1 &&
           fmax(width, height) <= PICTURE_MAX_SIDE && width * height <= PICTURE_MAX_PIXELS;
}

bool picture_init(Picture *picture, int width, int height, Error *err) {
    *picture = (Picture){.width = width, .height = height};
    picture->rgba = calloc(picture_pixels(picture), 4);
    picture->depth = calloc(picture_pixels(picture), sizeof *picture->depth);
    if (picture->rgba && picture->depth)
        return true;
    picture_finish(picture);
    return error_out_of_memory(err);
}

void picture_finish(Picture *picture) {
    free(picture->rgba);
    free(picture->depth);
    *picture = (Picture){0};
}

uint8_t *picture_without_alpha(const Picture *picture) {
    size_t pixels = picture_pixels(picture);
    uint8_t *rgb = malloc(3 * pixels);
    for (size_t i = 0; rgb && i < pixels; i++)
        memcpy(&rgb[3 * i], &picture->rgba[4 * i], 3);
    return rgb;
}
