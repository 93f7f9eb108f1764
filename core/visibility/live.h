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
    Viewport viewport;     // of a whole picture
    double focus;          // the distance to the camera's target
    uint32_t survey;       // SURVEY_ flags
    Fills fills;           // the caller's, which go with the frame's own
} LiveFrame;

void live_reset(LiveTree *live);

// About what a frame with these figures took, in the time of making a child.
double live_work(const TreeStats *stats, double pixels);

// Whether what a frame left undone can hardly show.
bool live_is_nearly_complete(const TreeStats *stats);

// Fills the visibility buffer and surveys it, in a fixed number of dispatches and with no wait.
bool live_draw(LiveTree *live, LiveFrame *frame, Error *err);
// After that, draws the same frame until the tree has caught up with it, or up to a limit. It waits
// for the GPU each time.
bool live_complete(LiveTree *live, LiveFrame *frame, Error *err);
