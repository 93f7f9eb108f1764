#include "core/gpu/pipeline.h"

#include "core/scene/motion/sweep.h"
#include "core/visibility/fault.h"
#include "core/visibility/gpu_motion.h"
#include "core/visibility/records.h"
#include "shaders/tone_map.h"

bool pipeline_init(Pipeline *pipeline, const RendererDesc *desc, Error *err) {
    Passes *passes = passes_create(desc->timed);
    *pipeline = (Pipeline){
        .desc = desc,
        .animated = animated_table_of(desc->scene),
        .buffers =
            {
                [PIPELINE_SHADING] = {.name = "shading"},
                [PIPELINE_COUNTERS] = {.name = "counters"},
                [PIPELINE_OCCLUSION] = {.name = "occlusion", .format = GL_R32UI},
                [PIPELINE_BINS] = {.name = "bins", .format = GL_R32UI},
                [PIPELINE_PIXELS] = {.name = "pixels", .format = GL_R32UI},
                [PIPELINE_CHANNELS] = {.name = "channels", .format = GL_R32UI},
                [PIPELINE_SUMS] = {.name = "sums", .format = GL_RGBA32F},
                [PIPELINE_TRANSMITTANCE] = {.name = "transmittance", .format = GL_R32F},
                [PIPELINE_OVERVIEW] = {.name = "overview", .format = GL_R32UI},
                [PIPELINE_SHADOWS] = {.name = "shadows", .format = GL_RG32UI},
            },
        .scope = {passes, pipeline->buffers, PIPELINE_BUFFERS, &pipeline->visbuffer.scope},
        .block.transparent = desc->transparent,
    };
    // Every macro has a value from the start, so that a variant's text does not depend on history.
    static const char *const MACROS[] = {"LENS",         "PEEL",         "SETTLE", "SHADE",
                                         "FLOAT_OUTPUT", "POINT_COLORS", "POROUS"};
    for (size_t i = 0; i < sizeof MACROS / sizeof *MACROS; i++)
        passes_define(passes, MACROS[i], 0);
    for (int i = 0; i < PIPELINE_BUFFERS; i++) // a pass may name one that this frame does not use
        if (!buffer_reserve(&pipeline->buffers[i], sizeof(ShadingBlock), err))
            return false;
    bool ok = gpu_table_init(&pipeline->table, passes, &pipeline->animated.table,
                             desc->faults & FAULT_WRONG_TRANSFORM, err);
    gpu_impostors_init(&pipeline->impostors, &pipeline->table.scope);
    visbuffer_init(&pipeline->visbuffer, &pipeline->impostors.scope);
    return ok && gpu_motion_upload(&pipeline->table, err);
}

void pipeline_finish(Pipeline *pipeline) {
    scope_finish(&pipeline->scope);
    scope_finish(&pipeline->visbuffer.scope);
    gpu_impostors_finish(&pipeline->impostors);
    gpu_table_finish(&pipeline->table);
    animated_table_finish(&pipeline->animated);
    passes_destroy(pipeline->scope.passes);
}

bool pipeline_style_points(Pipeline *pipeline, double time, PointStyle style, Error *err) {
    if (!animated_table_seek(&pipeline->animated, time, err) ||
        !gpu_impostors_send(&pipeline->impostors, &pipeline->animated, time, style, err))
        return false;
    passes_define(pipeline->scope.passes, "POINT_COLORS", pipeline->impostors.point_colors);
    return true;
}

bool pipeline_find_roots(Pipeline *pipeline, RootFinder *finder, const Shot *shot, ViewRoots *view,
                         Error *err) {
    GpuTable *gpu = &pipeline->table;
    double time = shot->pose.time;
    // A value such as exp(100) is past the range of floats, so the CPU moves the calls then.
    bool on_cpu = gpu->time != time && !sweep_fits_floats(&gpu->table->motions, time);
    if (!(on_cpu ? animated_table_move_calls : animated_table_seek)(&pipeline->animated, time,
                                                                    err) ||
        !roots_find(finder, &shot->pose, view, err))
        return false;
    if ((on_cpu || gpu->revision != gpu->table->revision) &&
        !(gpu_table_send_calls(gpu, err) && gpu_motion_upload(gpu, err)))
        return false;
    if (!on_cpu && gpu->time != time)
        gpu_motion_run(gpu, time);
    gpu->time = time;
    return true;
}

static void run_and_count(Pipeline *pipeline, const char *pass, uint32_t items, uvec4 args,
                          uint32_t counters[COUNTERS]) {
    buffer_fill(&pipeline->buffers[PIPELINE_COUNTERS], 0, COUNTERS * sizeof *counters, 0);
    passes_run(&pipeline->scope, pass, items, args);
    buffer_read(&pipeline->buffers[PIPELINE_COUNTERS], 0, COUNTERS * sizeof *counters, counters);
}

bool pipeline_depth_stats(Pipeline *pipeline, bool all, Vec3 to_key, DepthStats *depths,
                          Error *err) {
    ivec2 size = pipeline->visbuffer.view.size;
    uint32_t bins =
        (uint32_t)((size.x + BIN_SIDE - 1) / BIN_SIDE * ((size.y + BIN_SIDE - 1) / BIN_SIDE));
    if (!buffer_reserve(&pipeline->buffers[PIPELINE_BINS], bins * sizeof(uint32_t), err))
        return false;
    uint32_t counters[COUNTERS];
    uvec4 args = {all, record_float(to_key.x), record_float(to_key.y), record_float(to_key.z)};
    run_and_count(pipeline, "depth_stats", bins, args, counters);
    pipeline->block.bin_count = counters[COUNTER_BINS];
    double octaves = counters[COUNTER_OCTAVES] + counters[COUNTER_FRACTIONS] / 256.0;
    uint32_t count = counters[COUNTER_SURFACES];
    *depths = (DepthStats){
        depth_to_distance(~counters[COUNTER_NEAREST]),
        depth_to_distance(count ? (uint32_t)ldexp(octaves / count, DEPTH_MANTISSA_BITS) : NONE),
        counters[COUNTER_BACKLIT] / fmax(count, 1)};
    return true;
}

void pipeline_set_scale(Pipeline *pipeline, const Camera *camera, DepthStats depths) {
    double typical = isfinite(depths.typical) ? depths.typical
                                              : vec_length(vec_sub(camera->target, camera->eye));
    pipeline->block.typical_depth = (float)frexp(typical, &pipeline->block.unit_exponent);
}

bool pipeline_peel(Pipeline *pipeline, int layer, uint32_t faintest) {
    uint32_t counters[COUNTERS];
    run_and_count(pipeline, "peel", visbuffer_pixels(&pipeline->visbuffer),
                  (uvec4){.x = (uint32_t)layer, .y = faintest}, counters);
    return counters[COUNTER_OPEN] != 0;
}

void pipeline_choose_output(Pipeline *pipeline, const FrameJob *frame) {
    bool floats = frame->picture && frame->desc.channels & ~CHANNEL_BIT(CHANNEL_Z);
    pipeline->planes = floats ? CHANNELS : 1;
    passes_define(pipeline->scope.passes, "FLOAT_OUTPUT", floats);
    if (frame->picture)
        frame->picture->tone_curve = frame->desc.shot.shade == SHADE_LIT;
}

// Every pixel and every value of a channel is one word.
static size_t plane_size(const Pipeline *pipeline) {
    return (size_t)pipeline->output.width * (size_t)pipeline->output.height * sizeof(uint32_t);
}

bool pipeline_set_output(Pipeline *pipeline, Tile output, Error *err) {
    pipeline->output = output;
    size_t size = plane_size(pipeline);
    return buffer_reserve(&pipeline->buffers[PIPELINE_PIXELS], size, err) &&
           buffer_reserve(&pipeline->buffers[PIPELINE_CHANNELS], (size_t)pipeline->planes * size,
                          err);
}

void pipeline_clear_output(Pipeline *pipeline) {
    uint32_t backdrop = tone_map_pixel((vec4){0}, pipeline->block.horizon, false);
    size_t size = plane_size(pipeline);
    buffer_fill(&pipeline->buffers[PIPELINE_PIXELS], 0, size,
                pipeline->desc->transparent ? 0 : backdrop);
    buffer_fill(&pipeline->buffers[PIPELINE_CHANNELS], 0, size, record_float(INFINITY));
}

void pipeline_send_block(Pipeline *pipeline, Tile resolved) {
    Tile drawn = pipeline->visbuffer.viewport.tile;
    Tile output = pipeline->output;
    ShadingBlock *block = &pipeline->block;
    block->first = (ivec2){resolved.x - drawn.x, resolved.y - drawn.y};
    block->last =
        (ivec2){block->first.x + resolved.width - 1, block->first.y + resolved.height - 1};
    block->output_origin = (ivec2){drawn.x - output.x, output.y + output.height - 1 - drawn.y};
    block->output_stride = output.width;
    block->output_pixels = output.width * output.height;
    buffer_write(&pipeline->buffers[PIPELINE_SHADING], 0, sizeof *block, block);
}

bool pipeline_shade(Pipeline *pipeline, ShadeMode shade, bool live, uvec4 args, Error *err) {
    passes_define(pipeline->scope.passes, "SHADE", shade == SHADE_TREE ? SHADE_DEPTH : (int)shade);
    uint32_t pixels = pipeline->block.bin_count * BIN_SIDE * BIN_SIDE;
    if (shade == SHADE_LIT) {
        uint32_t pixels_a_cell = live ? 4 : 1;
        size_t size = visbuffer_pixels(&pipeline->visbuffer) / pixels_a_cell * sizeof(uint32_t);
        if (!buffer_reserve(&pipeline->buffers[PIPELINE_OCCLUSION], size, err))
            return false;
        buffer_fill(&pipeline->buffers[PIPELINE_OCCLUSION], 0, size, NONE);
        passes_run(&pipeline->scope, "ambient_occlusion", pixels / pixels_a_cell, (uvec4){0});
    }
    passes_run(&pipeline->scope, live ? "shade_live" : "accumulate", pixels, args);
    return true;
}

static void read_plane(const Pipeline *pipeline, int buffer, int plane, const Picture *picture,
                       void *to) {
    const size_t word = sizeof(uint32_t);
    Tile tile = pipeline->output;
    size_t stride = (size_t)picture->width * word;
    char *first = (char *)to + (size_t)(picture->height - tile.y - tile.height) * stride +
                  (size_t)tile.x * word;
    size_t rows = tile.width == picture->width ? 1 : (size_t)tile.height;
    size_t size = plane_size(pipeline) / rows;
    for (size_t row = 0; row < rows; row++)
        buffer_read(&pipeline->buffers[buffer], ((size_t)plane * rows + row) * size, size,
                    first + row * stride);
}

void pipeline_read_output(const Pipeline *pipeline, Picture *picture) {
    read_plane(pipeline, PIPELINE_PIXELS, 0, picture, picture->rgba);
    for (int i = 0; i < CHANNELS; i++)
        if (picture->channels[i])
            read_plane(pipeline, PIPELINE_CHANNELS, i, picture, picture->channels[i]);
}
