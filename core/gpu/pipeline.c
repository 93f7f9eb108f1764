#include "core/gpu/pipeline.h"

#include "core/tree/records.h"

bool pipeline_init(Pipeline *pipeline, const FilmDesc *desc, Error *err) {
    *pipeline = (Pipeline){
        .desc = *desc,
        .animated = animated_table_of(desc->scene),
        .buffers =
            {
                [PIPELINE_SHADING] = {.name = "shading"},
                [PIPELINE_COUNTERS] = {.name = "counters"},
                [PIPELINE_OCCLUSION] = {.name = "occlusion", .format = GL_R32UI},
                [PIPELINE_BINS] = {.name = "bins", .format = GL_R32UI},
                [PIPELINE_PIXELS] = {.name = "pixels", .format = GL_R32UI},
                [PIPELINE_DISTANCES] = {.name = "distances", .format = GL_R32UI},
                [PIPELINE_SUMS] = {.name = "sums", .format = GL_RGBA32F},
                [PIPELINE_TRANSMITTANCE] = {.name = "transmittance", .format = GL_R32F},
                [PIPELINE_OVERVIEW] = {.name = "overview", .format = GL_R32UI},
                [PIPELINE_SHADOWS] = {.name = "shadows", .format = GL_RG32UI},
            },
        .scope = {pipeline->buffers, PIPELINE_BUFFERS, &pipeline->visbuffer.scope},
        .block.transparent = desc->transparent,
    };
    pipeline->passes = passes_create(desc->timed, err);
    if (!pipeline->passes)
        return false;
    // Every macro has a value from the start, so that a variant's text does not depend on history.
    static const char *const MACROS[] = {"LENS", "PEEL", "SETTLE", "SHADE"};
    for (size_t i = 0; i < sizeof MACROS / sizeof *MACROS; i++)
        passes_define(pipeline->passes, MACROS[i], 0);
    visbuffer_init(&pipeline->visbuffer, pipeline->passes, &pipeline->table.scope);
    for (int i = 0; i < PIPELINE_BUFFERS; i++)
        if (!buffer_reserve(&pipeline->buffers[i], sizeof(ShadingBlock), err))
            return false;
    return gpu_table_init(&pipeline->table, pipeline->passes, &pipeline->animated.table,
                          desc->faults & FAULT_WRONG_TRANSFORM, err);
}

void pipeline_finish(Pipeline *pipeline) {
    for (int i = 0; i < PIPELINE_BUFFERS; i++)
        buffer_finish(&pipeline->buffers[i]);
    visbuffer_finish(&pipeline->visbuffer);
    gpu_table_finish(&pipeline->table);
    animated_table_finish(&pipeline->animated);
    passes_destroy(pipeline->passes);
}

bool pipeline_place(Pipeline *pipeline, RootFinder *finder, const Shot *shot, ViewRoots *view,
                    Error *err) {
    return animated_table_seek(&pipeline->animated, shot->pose.time, err) &&
           roots_find(finder, &shot->pose, view, err) &&
           gpu_table_set_time(&pipeline->table, shot->pose.time, err);
}

static void run_and_count(Pipeline *pipeline, PassDesc pass, uint32_t counters[COUNTERS]) {
    pass.scope = &pipeline->scope;
    buffer_fill(&pipeline->buffers[PIPELINE_COUNTERS], 0, COUNTERS * sizeof *counters, 0);
    passes_run(pipeline->passes, &pass);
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
    PassDesc pass = {
        .name = "depth_stats",
        .args = {all, record_float(to_key.x), record_float(to_key.y), record_float(to_key.z)},
        .items = bins};
    run_and_count(pipeline, pass, counters);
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
    run_and_count(pipeline,
                  (PassDesc){.name = "peel",
                             .args = {(uint32_t)layer, faintest},
                             .items = visbuffer_pixels(&pipeline->visbuffer)},
                  counters);
    return counters[COUNTER_OPEN] != 0;
}

bool pipeline_set_output(Pipeline *pipeline, Tile output, Error *err) {
    size_t size = (size_t)output.width * (size_t)output.height * sizeof(uint32_t);
    pipeline->output = output;
    return buffer_reserve(&pipeline->buffers[PIPELINE_PIXELS], size, err) &&
           buffer_reserve(&pipeline->buffers[PIPELINE_DISTANCES], size, err);
}

void pipeline_clear_output(Pipeline *pipeline) {
    size_t size =
        (size_t)pipeline->output.width * (size_t)pipeline->output.height * sizeof(uint32_t);
    buffer_fill(&pipeline->buffers[PIPELINE_PIXELS], 0, size, pipeline->block.plain_backdrop);
    buffer_fill(&pipeline->buffers[PIPELINE_DISTANCES], 0, size, record_float(INFINITY));
}

void pipeline_send_block(Pipeline *pipeline, Tile resolved) {
    Tile visbuffer = pipeline->visbuffer.viewport.tile;
    Tile output = pipeline->output;
    ShadingBlock *block = &pipeline->block;
    block->first = (ivec2){resolved.x - visbuffer.x, resolved.y - visbuffer.y};
    block->last =
        (ivec2){block->first.x + resolved.width - 1, block->first.y + resolved.height - 1};
    block->output_origin =
        (ivec2){visbuffer.x - output.x, output.y + output.height - 1 - visbuffer.y};
    block->output_stride = output.width;
    buffer_write(&pipeline->buffers[PIPELINE_SHADING], 0, sizeof *block, block);
}

void pipeline_run(Pipeline *pipeline, const char *pass, uvec4 args) {
    passes_run(pipeline->passes, &(PassDesc){.name = pass,
                                             .scope = &pipeline->scope,
                                             .args = {args.x, args.y, args.z, args.w},
                                             .items = visbuffer_pixels(&pipeline->visbuffer)});
}

bool pipeline_shade(Pipeline *pipeline, ShadeMode shade, bool live, uvec4 args, Error *err) {
    passes_define(pipeline->passes, "SHADE", shade == SHADE_TREE ? SHADE_DEPTH : (int)shade);
    uint32_t pixels = pipeline->block.bin_count * BIN_SIDE * BIN_SIDE;
    if (shade == SHADE_LIT) {
        uint32_t pixels_a_cell = live ? 4 : 1;
        size_t size = visbuffer_pixels(&pipeline->visbuffer) / pixels_a_cell * sizeof(uint32_t);
        if (!buffer_reserve(&pipeline->buffers[PIPELINE_OCCLUSION], size, err))
            return false;
        buffer_fill(&pipeline->buffers[PIPELINE_OCCLUSION], 0, size, NONE);
        passes_run(pipeline->passes, &(PassDesc){.name = "ambient_occlusion",
                                                 .scope = &pipeline->scope,
                                                 .items = pixels / pixels_a_cell});
    }
    passes_run(pipeline->passes, &(PassDesc){.name = live ? "shade_live" : "accumulate",
                                             .scope = &pipeline->scope,
                                             .args = {args.x, args.y, args.z, args.w},
                                             .items = pixels});
    return true;
}

static void read_rows(const Buffer *buffer, Tile tile, const Picture *picture, void *to) {
    const size_t word = sizeof(uint32_t);
    size_t stride = (size_t)picture->width * word;
    char *first = (char *)to + (size_t)(picture->height - tile.y - tile.height) * stride +
                  (size_t)tile.x * word;
    size_t rows = tile.width == picture->width ? 1 : (size_t)tile.height;
    size_t size = (size_t)tile.width * (size_t)tile.height * word / rows;
    for (size_t row = 0; row < rows; row++)
        buffer_read(buffer, row * size, size, first + row * stride);
}

void pipeline_read_output(const Pipeline *pipeline, Picture *picture) {
    read_rows(&pipeline->buffers[PIPELINE_PIXELS], pipeline->output, picture, picture->rgba);
    read_rows(&pipeline->buffers[PIPELINE_DISTANCES], pipeline->output, picture, picture->depth);
}
