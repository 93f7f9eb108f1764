// The live tree, which stays on the GPU from frame to frame.
#pragma once

#include "core/visibility/store.h"

// To start, zero it and call store_init().
typedef struct {
    Store store;
    uint32_t asked_slots; // the most so far; the driver may have allowed fewer
    bool grown;           // the last frame has left nodes
    bool still;           // nothing changed in it
    bool followed;        // in the last frame; `previous_nodes` then has them as they were before
    uint32_t moves;       // of the camera, since the nodes last followed their parents
    uint32_t frames;      // ever drawn
    uint64_t clearing;    // the visibility buffer's `clearings` at the last frame
    double time;
} LiveTree;

typedef struct {
    const ViewRoots *view; // must follow that of the last frame, from the same finder
    Lens lens;
    double focus; // the distance to the camera's target
    Survey survey;
    Fills fills; // the caller's, which go with the frame's own
} LiveFrame;

void live_reset(LiveTree *live);

// Fills the visibility buffer and surveys it, in a fixed number of dispatches and with no wait.
bool live_draw(LiveTree *live, LiveFrame *frame, Error *err);
