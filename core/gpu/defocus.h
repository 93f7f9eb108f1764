// Depth of field in a settled frame. Each sample is drawn from one place of the aperture, which
// alone would give as many sharp copies as there are samples. So its pixels are then spread over
// the blur of the part of the aperture that it stands for.
//
// The pipeline's sums hold one transparency layer while that is done, and all samples so far
// afterwards. With a pinhole, nothing here does anything.
#pragma once

#include "core/gpu/pipeline.h"
#include "shaders/defocus_layout.h"

enum {
    DEFOCUS_BLOCK,
    DEFOCUS_SPOTS,
    DEFOCUS_PATCHES,
    DEFOCUS_REACHES,
    DEFOCUS_TOTALS,
    DEFOCUS_LINEAR_TOTALS,
    DEFOCUS_BACKDROP_TOTALS,
    DEFOCUS_OWN, // these three only with translucent objects
    DEFOCUS_LINEAR_OWN,
    DEFOCUS_SHARES,
    DEFOCUS_BUFFERS
};

typedef struct {
    Pipeline *pipeline;
    Buffer buffers[DEFOCUS_BUFFERS];
    Scope scope;
    DefocusBlock block; // of the sample in progress
    bool blurs;
} Defocus;

// It must not move afterwards, and scope_finish() frees it.
void defocus_init(Defocus *defocus, Pipeline *pipeline);

// The pixels that a tile needs around it; even.
int defocus_apron(const FrameDesc *frame);

// Moves the eye to a sample's place, and shifts the viewport so that the focus stays put.
void defocus_aim(Defocus *defocus, const FrameDesc *frame, int sample, Shot *shot,
                 Viewport *viewport);

typedef struct {
    int number;
    bool starts_tile;
    bool has_backdrop; // in the backdrop's sums
} DefocusLayer;

// Before a transparency layer is shaded, and after.
bool defocus_clear(Defocus *defocus, DefocusLayer layer, Error *err);
void defocus_spread(Defocus *defocus, DefocusLayer layer);
