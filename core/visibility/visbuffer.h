// The visibility buffer: for each pixel of a picture, or of one tile of it, the nearest depth and
// the surface there, with the depth pyramid above.
#pragma once

#include "core/engine/points.h"
#include "core/gl/passes.h"
#include "core/view/lens.h"

// In pixels from the picture's bottom left corner.
typedef struct {
    int x, y, width, height;
} Tile;

typedef struct {
    Lens lens;
    Tile tile;
    double shift_x, shift_y; // of each sample from its pixel's centre
    bool peel;               // only what lies behind the `peeled` buffer and `near_clip` is drawn
    double near_clip;        // a distance, or 0
    PointSample points;
} Viewport;

enum {
    VISBUFFER_VIEW,
    VISBUFFER_DEPTH,
    VISBUFFER_BLANK, // what the depths are cleared to
    VISBUFFER_RAYS,
    VISBUFFER_SURFACES,
    VISBUFFER_TIES,
    VISBUFFER_PEELED,
    VISBUFFER_ALPHAS,
    VISBUFFER_FRAGMENTS,
    VISBUFFER_BUFFERS
};

typedef struct {
    Buffer buffers[VISBUFFER_BUFFERS];
    Scope scope;
    Viewport viewport;
    ViewBlock view;
    uint64_t clearings; // goes up whenever what was drawn is lost
} VisBuffer;

// It must not move afterwards. `outer` must outlive it, and scope_finish() frees it.
void visbuffer_init(VisBuffer *visbuffer, const Scope *outer);

Viewport viewport_of_lens(const Lens *lens); // the whole picture
bool viewport_equal(const Viewport *a, const Viewport *b);

// The share of each side, up to 1, at which the driver's buffers hold the whole picture.
double visbuffer_fit(const Lens *lens);

// Clears it, and sets the viewport for it and for the passes that follow.
bool visbuffer_begin(VisBuffer *visbuffer, const Viewport *viewport, Error *err);

// Pixels in the padded rows that each of its buffers has.
uint32_t visbuffer_pixels(const VisBuffer *visbuffer);

void visbuffer_reduce(VisBuffer *visbuffer); // builds the depth pyramid

double depth_to_distance(uint32_t key);
