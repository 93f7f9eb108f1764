// Pictures as files: PNG, PFM and raw RGB. Files are written as output.h describes.
#pragma once

#include "core/base/output.h"
#include "core/base/picture.h"

// The PNG encoder counts bytes in an int, which sets the second limit.
enum { IMAGE_MAX_SIDE = 32768, IMAGE_MAX_PIXELS = 16384 * 16384 };

typedef struct {
    const char *key;   // Latin-1, at most 79 bytes
    const char *value; // UTF-8
} ImageText;

typedef struct {
    bool alpha; // keep the alpha channel
    const ImageText *texts;
    size_t text_count;
} PngDesc;

// `desc` may be NULL.
bool image_write_png(const char *path, const Picture *picture, const PngDesc *desc, Error *err);
// Initialises `picture`, with +infinity for depth; the caller finishes it.
bool image_read_png(const char *path, Picture *picture, Error *err);
// What image_write_png() stored under `key`, or NULL if there is no such text. The caller frees.
char *image_read_png_text(const char *path, const char *key);

// The depths: little-endian, bottom row first.
bool image_write_pfm(const char *path, const Picture *picture, Error *err);
// Three bytes a pixel, or four with `alpha`; top row first.
bool image_write_raw(Output *out, const Picture *picture, bool alpha, Error *err);
