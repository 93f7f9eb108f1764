#include "core/base/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shaders/tone_map.h"

_Static_assert(CHANNEL_Z == 0, "`depth` is the first of `channels`");

bool picture_size_is_valid(double width, double height) {
    return width == floor(width) && height == floor(height) && fmin(width, height) >= 1 &&
           fmax(width, height) <= PICTURE_MAX_SIDE && width * height <= PICTURE_MAX_PIXELS;
}

bool picture_init(Picture *picture, int width, int height, Error *err) {
    *picture = (Picture){0};
    return picture_reshape(picture, width, height, 0, err);
}

bool picture_reshape(Picture *picture, int width, int height, unsigned channels, Error *err) {
    channels |= CHANNEL_BIT(CHANNEL_Z);
    bool same = picture->width == width && picture->height == height;
    for (int i = 0; i < CHANNELS; i++)
        same &= !picture->channels[i] == !(channels & CHANNEL_BIT(i));
    if (same)
        return true;
    picture_finish(picture);
    *picture = (Picture){.width = width, .height = height};
    bool ok = (picture->rgba = calloc(picture_pixels(picture), 4)) != NULL;
    for (int i = 0; ok && i < CHANNELS; i++)
        if (channels & CHANNEL_BIT(i))
            ok = (picture->channels[i] = calloc(picture_pixels(picture), sizeof(float))) != NULL;
    if (!ok)
        picture_finish(picture);
    return ok || error_out_of_memory(err);
}

void picture_finish(Picture *picture) {
    free(picture->rgba);
    for (int i = 0; i < CHANNELS; i++)
        free(picture->channels[i]);
    *picture = (Picture){0};
}

void picture_set_pixel(Picture *picture, size_t pixel, const float values[CHANNELS]) {
    for (int i = 0; i < CHANNELS; i++)
        if (picture->channels[i])
            picture->channels[i][pixel] = values[i];
    vec4 light, backdrop;
    memcpy(&light, &values[CHANNEL_R], sizeof light);
    memcpy(&backdrop, &values[CHANNEL_BACKDROP_R], sizeof backdrop);
    uint32_t word = tone_map_pixel(light, backdrop, picture->tone_curve);
    for (size_t i = 0; i < 4; i++)
        picture->rgba[4 * pixel + i] = (uint8_t)(word >> 8 * i);
}

bool picture_has_holes(const Picture *picture) {
    for (size_t i = 0; i < picture_pixels(picture); i++)
        if (isnan(picture->depth[i]))
            return true;
    return false;
}

uint8_t *picture_without_alpha(const Picture *picture) {
    size_t pixels = picture_pixels(picture);
    uint8_t *rgb = malloc(3 * pixels);
    for (size_t i = 0; rgb && i < pixels; i++)
        memcpy(&rgb[3 * i], &picture->rgba[4 * i], 3);
    return rgb;
}
