// What live and settled frames share: the table on the GPU, the visibility buffer, the deferred
// shading passes and their output.
#pragma once

#include "core/engine/engine.h"
#include "core/gpu/lighting.h"
#include "core/visibility/gpu_impostors.h"
#include "core/visibility/gpu_table.h"
#include "core/visibility/visbuffer.h"

enum {
    PIPELINE_SHADING,
    PIPELINE_COUNTERS,
    PIPELINE_BINS, // the squares of pixels that are to be shaded
    PIPELINE_OCCLUSION,
    PIPELINE_PIXELS,
    PIPELINE_CHANNELS,      // a plane of floats for each
    PIPELINE_SUMS,          // settled frames only
    PIPELINE_TRANSMITTANCE, // through the transparency layers so far
    PIPELINE_OVERVIEW,
    PIPELINE_SHADOWS,
    PIPELINE_BUFFERS
};

typedef struct {
    const RendererDesc *desc;
    AnimatedTable animated;
    GpuTable table;
    GpuImpostors impostors;
    VisBuffer visbuffer;
    Buffer buffers[PIPELINE_BUFFERS];
    Scope scope;
    ShadingBlock block;
    Tile output; // the part of the picture that the pixels and channels hold
    int planes;  // of the channels: 1 for Z alone, or all
} Pipeline;

// It must not move afterwards.
bool pipeline_init(Pipeline *pipeline, const RendererDesc *desc, Error *err);
void pipeline_finish(Pipeline *pipeline); // accepts a zeroed or half-built pipeline

// Sets how points look in the frame that follows.
bool pipeline_style_points(Pipeline *pipeline, double time, PointStyle style, Error *err);

// Also brings the table on the GPU to the shot's time.
bool pipeline_find_roots(Pipeline *pipeline, RootFinder *finder, const Shot *shot, ViewRoots *view,
                         Error *err);

// What is in the visibility buffer. Distances are +infinity if nothing is.
typedef struct {
    double nearest, typical;
    double backlit; // the share of the surfaces that stand between the key light and the rest
} DepthStats;

// Also lists the bins that pipeline_shade() runs over: those with something in them, or `all`.
bool pipeline_depth_stats(Pipeline *pipeline, bool all, Vec3 to_key, DepthStats *depths,
                          Error *err);
// Sets the block's unit and typical depth.
void pipeline_set_scale(Pipeline *pipeline, const Camera *camera, DepthStats depths);

// Sets what the output holds for this frame.
void pipeline_choose_output(Pipeline *pipeline, const FrameJob *frame);
bool pipeline_set_output(Pipeline *pipeline, Tile output, Error *err);
// Fills it with the plain backdrop, infinitely far away.
void pipeline_clear_output(Pipeline *pipeline);
// Sends the block, set to write this part of the picture to the output.
void pipeline_send_block(Pipeline *pipeline, Tile resolved);

// Runs a shading pass over the listed bins, after the ambient occlusion that the mode needs.
bool pipeline_shade(Pipeline *pipeline, ShadeMode shade, bool live, uvec4 args, Error *err);

// Runs peel.comp; false if no pixel is left to draw.
bool pipeline_peel(Pipeline *pipeline, int layer, uint32_t faintest);

// Copies the output to its place in a picture.
void pipeline_read_output(const Pipeline *pipeline, Picture *picture);
