// Divides a settled picture into tiles, and each pixel into samples.
#pragma once

#include "core/visibility/visbuffer.h"

typedef struct {
    int width, height;           // of the picture
    int tile_width, tile_height; // even, so that patterns of 2 x 2 pixels run on across edges
} Tiling;

// `side` is the most pixels along a tile's side; 0 is the default.
Tiling tiling_of(int width, int height, int side);
int tiling_count(Tiling tiling);
// With an even `apron` of pixels around it, as far as the picture goes.
Tile tiling_tile(Tiling tiling, int index, int apron);

typedef struct {
    double shift_x, shift_y; // from the pixel's centre
} Sample;

// Samples are evenly spread, and the first is at the centre of the pixel.
Sample sample_at(int index, int count);
