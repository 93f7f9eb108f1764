// The sums of a frame's paths, in square tiles. A tile is what one thread takes at a time, and all
// of its pixels have the same number of paths.
#pragma once

#include "core/path/denoiser.h"
#include "core/path/wave.h"

enum { TILE_SIDE = 8, TILE_PIXELS = TILE_SIDE * TILE_SIDE };

typedef struct {
    double light[3], cover;
    float square; // of the light over the backdrop
    float depth;  // not a sum: that of the pixel's centre
} FilmPixel;

typedef struct {
    float albedo[3], normal[3];
} GuidePixel;

typedef struct {
    uint32_t samples;
    float noise; // of one path: its standard deviation in levels of the picture, from 0 to 1
    float speck; // the greatest variance of light that a speck may add to one of its pixels
} Tile;

// Zeroed, it is empty. The pixels lie tile by tile, and tiles start at the bottom left.
typedef struct {
    int width, height, columns, rows;
    Tile *tiles;
    FilmPixel *pixels;
    GuidePixel *guides; // NULL unless it is to be denoised
} Film;

bool film_reset(Film *film, int width, int height, bool guides, Error *err);
void film_finish(Film *film);

static inline size_t film_tiles(const Film *film) {
    return (size_t)film->columns * (size_t)film->rows;
}

void film_trace_depths(Film *film, size_t tile, const Moment *moment, Wave *wave);
// Adds so many paths to each pixel of a tile.
void film_trace_paths(Film *film, size_t tile, const Moment *moment, Wave *wave, uint32_t count);

// The geometric mean of each tile's nearest depth, as the GPU engine has it.
double film_typical_depth(const Film *film);

// `denoiser` may be NULL. A pixel with no path has a depth that is not a number.
bool film_develop(const Film *film, const Moment *moment, Denoiser *denoiser, Picture *picture,
                  Error *err);
void film_develop_depths(const Film *film, Picture *picture);
