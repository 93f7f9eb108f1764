#include "core/base/picture.h"

#include <stdlib.h>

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
