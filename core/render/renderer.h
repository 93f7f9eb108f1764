// Draws frames of one scene with any engine. Every command and the scripts draw through this.
//
// A frame is begun, stepped until it is done or cancelled, and then read. renderer_draw() does all
// of that in one call. The shot may differ in anything from frame to frame, size and lens included.
#pragma once

#include "core/engine/engine.h"
#include "core/gl/context.h"
#include "core/visibility/fault.h"

enum { RENDERER_MIN_TILE_SIDE = 32 };
// The most samples a pixel, and the most for an engine that traces paths.
enum { RENDERER_MOST_SAMPLES = 4096, RENDERER_MOST_PATHS = 65536 };

const EngineTraits *engine_traits(EngineKind engine);

typedef struct Renderer Renderer;

// Refuses what the engine cannot do. Keeps no pointer to `desc`.
Renderer *renderer_create(const RendererDesc *desc, Error *err);
void renderer_destroy(Renderer *renderer); // accepts NULL

// Cancels any frame in progress, and refuses one that the engine cannot draw.
bool renderer_begin(Renderer *renderer, const FrameDesc *frame, Error *err);
// Whether a frame has begun, and is not yet done, cancelled or failed.
bool renderer_in_progress(const Renderer *renderer);
// Some more of the frame in progress. A live frame takes one step. `stats` may be NULL.
bool renderer_step(Renderer *renderer, FrameStats *stats, Error *err);
void renderer_cancel(Renderer *renderer);
// Replaces `picture`, which may be zeroed, with the frame that is done. Once for each frame.
void renderer_read(Renderer *renderer, Picture *picture);
// For an engine that traces paths, after any step: replaces `picture`, which may be zeroed, with
// the frame as far as it has come. A pixel that no path has reached yet has a depth that is not a
// number.
bool renderer_develop(Renderer *renderer, Picture *picture, Error *err);

// Begins, steps and reads. `stats` may be NULL. Finish `picture` even after a failure.
bool renderer_draw(Renderer *renderer, const FrameDesc *frame, Picture *picture, FrameStats *stats,
                   Error *err);

// Forgets earlier frames: the store is empty again.
void renderer_reset(Renderer *renderer);

// For a window, with an engine that has a context.

// The share of each side, up to 1, at which a live or on-screen frame of this lens can be drawn.
double renderer_fit(const Renderer *renderer, const Lens *lens);
// Stretches the last on-screen frame, as far as it has come, over the framebuffer.
void renderer_present(Renderer *renderer, int width, int height);
// The depth of that frame at a pixel, from the top left; +infinity where nothing is.
double renderer_depth_at(Renderer *renderer, int x, int y);
