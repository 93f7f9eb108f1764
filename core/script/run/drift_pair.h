// The two pictures that `drift` compares: one view, at the script's size and at eight times that.
// Both are settled and have no shadows or fog, so that only the level of detail sets them apart.
#pragma once

#include "core/script/run/drawn_frame.h"

// Start with it zeroed.
typedef struct {
    DrawnFrame *small, *large;
} DriftPair;

// Fails if the large picture would be past the limits on a picture.
bool drift_pair_check_size(int width, int height, Error *err);

// Makes this the pair for the view of `frame`, unless it is already. `samples` and `bounces` are
// the script's, and `frame` itself serves as the small picture where it can.
bool drift_pair_draw(DriftPair *pair, Renderer *renderer, DrawnFrame *frame, int samples,
                     int bounces, Error *err);
void drift_pair_clear(DriftPair *pair);
