// How far a frame is from the exact picture, or from another frame. Pictures that are compared
// have the same size, except for drift.
#pragma once

#include "core/base/picture.h"
#include "core/view/lens.h"

// Two depths agree if they differ by at most this many pixel widths at the exact one.
#define MEASURE_PIXEL_WIDTHS 2.0
// Two colours match if no channel differs by more than this, out of 255. Drivers round differently.
enum { MEASURE_COLOR_TOLERANCE = 8 };

typedef enum {
    PIXEL_EMPTY,  // neither shows anything
    PIXEL_AGREES, // both do, at depths that agree
    PIXEL_HOLE,   // only the exact picture does
    PIXEL_LEAK,   // the frame shows something farther
    PIXEL_STRAY,  // the frame shows something nearer, or where there is nothing
    PIXEL_CLASSES
} PixelClass;

// `pixel` counts from the top left.
PixelClass measure_pixel(const Lens *lens, const Picture *frame, const Picture *exact,
                         size_t pixel);

typedef struct {
    // Shares of the pixels that are not empty. They sum to 1; with no such pixel, agreement is 1.
    double agreement, holes, leaks, strays;
    double coverage; // the share of all pixels where the exact picture shows something
} DepthMeasures;

DepthMeasures measure_depths(const Lens *lens, const Picture *frame, const Picture *exact);

// The share of all pixels whose colour or depth is not the same to the bit.
double measure_change(const Picture *a, const Picture *b);

// For a moving view: the share of all pixels that are wrong in one of two frames and right in the
// other, each against its own exact picture.
double measure_flicker(const Lens *lens, const Picture *frame_before, const Picture *frame,
                       const Picture *exact_before, const Picture *exact);

// The share of all pixels whose colours do not match.
double measure_difference(const Picture *a, const Picture *b);

// Of red, green and blue, in dB; +infinity for equal colours.
double measure_psnr(const Picture *a, const Picture *b);

// The mean of red, green and blue in `a`, over that in `b`; 1 if both are black.
double measure_brightness(const Picture *a, const Picture *b);

// Both pictures, of any sizes, are averaged in linear light over a grid of 16 by 9 blocks. Drift is
// the mean difference of the blocks' red, green and blue, as sRGB levels out of 255.
double measure_drift(const Picture *a, const Picture *b);

// Paints where `frame` is wrong: holes red, leaks blue, strays yellow and
// what agrees grey.
void measure_paint_depths(const Lens *lens, const Picture *frame, const Picture *exact,
                          Picture *difference);
// Colours that do not match are red, and those that differ a little are yellow.
void measure_paint_colors(const Picture *a, const Picture *b, Picture *difference);
// Paints each block by how far `a` is from `b`: grey where they are equal, and in each channel
// lighter or darker by four times the difference.
void measure_paint_drift(const Picture *a, const Picture *b, Picture *difference);
// Colours a picture by its own depths: white at the nearest, and black where nothing is.
void measure_paint_distances(Picture *picture);
