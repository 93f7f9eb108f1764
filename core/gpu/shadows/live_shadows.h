// The shadow maps of live frames. They are kept from frame to frame, and each frame renews as many
// as it can afford.
#pragma once

#include "core/gpu/shadows/beyond.h"
#include "core/gpu/shadows/coarse_depths.h"
#include "core/gpu/shadows/live_map.h"

enum { LIVE_SHADOWS_TEXELS, LIVE_SHADOWS_COPY, LIVE_SHADOWS_BUFFERS };

typedef struct {
    Pipeline *pipeline;
    Lists lists;
    VisBuffer visbuffer;
    Buffer buffers[LIVE_SHADOWS_BUFFERS];
    Scope scope;
    CoarseDepths depths;
    LiveMap maps[LIGHT_VIEWS];
    ShadowPlan shown;      // what the texels hold
    int ages[LIGHT_VIEWS]; // of those, in frames in which the scene moved
    int most_side;         // that each of the key light's has room for
    double credit;         // of work
    bool renewed;          // some map, in the last frame
} LiveShadows;

// It must not move afterwards.
bool live_shadows_init(LiveShadows *shadows, Pipeline *pipeline, Error *err);
void live_shadows_finish(LiveShadows *shadows);
uint64_t live_shadows_size(const LiveShadows *shadows); // of its buffers, in bytes

void live_shadows_forget(LiveShadows *shadows);

typedef struct {
    Surroundings around;
    bool scene_moves, light_changes; // the second includes the first
    bool patient;                    // the first frame waits until all its maps are drawn
    double frame_work;               // that the last frame's picture took
} ShadowStep;

// For the frame that the pipeline's visibility buffer holds. Sets the block's maps.
bool live_shadows_update(LiveShadows *shadows, const ShadowStep *step, Error *err);

// Shows a settled frame's maps, which are of the last frame's view, for as long as they serve.
bool live_shadows_adopt(LiveShadows *shadows, const ShadowPlan *plan, const Buffer *texels,
                        Error *err);
