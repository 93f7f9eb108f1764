// Draws frames of one scene with any engine. Every command and the scripts draw through this.
//
// A frame is begun, stepped until it is done or cancelled, and then read. renderer_draw() does all
// of that in one call. The shot may differ in anything from frame to frame, size and lens included.
#pragma once

#include "core/base/picture.h"
#include "core/gl/context.h"
#include "core/scene/scene.h"
#include "core/tree/fault.h"
#include "core/tree/stats.h"
#include "core/view/shot.h"

enum { RENDERER_MIN_TILE_SIDE = 32 };

typedef enum { ENGINE_GPU, ENGINE_REFERENCE, ENGINE_KINDS } EngineKind;

extern const char *const ENGINE_NAMES[]; // by EngineKind; NULL ends them

typedef struct {
    bool needs_context; // it draws with OpenGL
    bool has_store;     // it keeps a tree of nodes, so a live frame grows from those before it
    bool has_effects;   // transparency, particles and motion blur
    int default_samples;
} EngineTraits;

const EngineTraits *engine_traits(EngineKind engine);

typedef struct {
    EngineKind engine;
    const Scene *scene; // required; must outlive the renderer
    Context *context;   // required if the engine needs one; must outlive the renderer

    bool transparent; // alpha in place of the background
    bool particles;   // moving surfaces shed points in live frames
    bool motion_blur; // frames will have later shots; an engine without it then fails early

    // An engine with no store ignores these.
    uint32_t slots;  // of the store; 0 follows the picture's size
    unsigned faults; // TreeFault flags
    int tile_side;   // of the tiles that a large picture is settled in; 0 is the default
    bool timed;      // time each pass
} RendererDesc;

typedef enum {
    FRAME_SETTLED, // the exact picture, whatever came before
    FRAME_LIVE,    // one sample, and one update of the store: what the window shows in flight
    FRAME_DEPTHS,  // the depths of the settled picture; its colours are undefined
} FrameMode;

// What it points to must stay as it is until the frame is done or cancelled.
typedef struct {
    FrameMode mode;
    Shot shot;
    int samples; // a pixel, in a settled frame; 0 is the engine's default
    // For motion blur: the shots at the shutter's later moments, with the first one's lens. The
    // samples are shared evenly among them all.
    const Shot *later;
    int later_count;
    // The frame is for renderer_present() and cannot be read. Its steps take a few milliseconds
    // each, and its size must be within renderer_fit().
    bool on_screen;
} FrameDesc;

typedef struct {
    TreeStats tree; // so far; zero for an engine with no store
    double ms;      // of the last step, by the clock
    bool settled;   // the picture is proven exact; false if settling ran into its limit
} FrameStats;

typedef struct Renderer Renderer;

// Refuses what the engine cannot do. Keeps no pointer to `desc`.
Renderer *renderer_create(const RendererDesc *desc, Error *err);
void renderer_destroy(Renderer *renderer); // accepts NULL
const Scene *renderer_scene(const Renderer *renderer);

// Cancels any frame in progress, and refuses one that the engine cannot draw.
bool renderer_begin(Renderer *renderer, const FrameDesc *frame, Error *err);
// Whether a frame has begun, and is not yet done, cancelled or failed.
bool renderer_in_progress(const Renderer *renderer);
// Some more of the frame in progress. A live frame takes one step.
bool renderer_step(Renderer *renderer, FrameStats *stats, Error *err);
void renderer_cancel(Renderer *renderer);
// Replaces `picture`, which may be zeroed, with the frame that is done. Once for each frame.
bool renderer_read(Renderer *renderer, Picture *picture, Error *err);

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
