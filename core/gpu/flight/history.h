// Temporal accumulation: the picture that earlier live frames have left, and how each new frame
// relates to it.
#pragma once

#include "core/gpu/pipeline.h"
#include "shaders/flight_layout.h"

enum {
    HISTORY_BLOCK,
    HISTORY_SAMPLES, // this frame's
    HISTORY_LAST_PICTURE,
    HISTORY_NEXT_PICTURE,
    HISTORY_SAMPLE_LIGHT, // these three only for float channels
    HISTORY_LAST_LIGHT,
    HISTORY_NEXT_LIGHT,
    HISTORY_BUFFERS
};

typedef struct {
    Buffer buffers[HISTORY_BUFFERS];
    Scope scope;
    HistoryBlock block;
    Lens lens;       // of the last picture
    uint32_t frames; // since it began
} History;

// It must not move afterwards, and scope_finish() frees it.
void history_init(History *history, const Scope *outer);

bool history_fits(const Lens *lens); // in the driver's buffers

// Sets the sample that the next frame is to take. The viewport says whether its points are porous.
void history_jitter(const History *history, Viewport *viewport);

typedef struct {
    const Viewport *viewport;
    const Affine *camera_move;
    double focus;        // the distance to the camera's target
    double light_change; // see cut.h
    bool scene_moves;    // since the last frame
    double light_turn;   // in radians
    bool light_changes;  // in any way, shadows included
    bool is_relit;       // by a new shadow map, if nothing else
} HistoryStep;

// Readies the buffers for a frame's shading, and adds what is to be cleared to `fills`. Set
// `frames` to 0 first if the frame owes nothing to those before.
bool history_advance(History *history, Pipeline *pipeline, const HistoryStep *step, Fills *fills,
                     Error *err);

// Takes the pipeline's output, which is a settled picture of the last frame's view, for the
// history.
bool history_adopt(History *history, Pipeline *pipeline, const Lens *lens, Error *err);
