#include "core/film/studio.h"

#include "core/tree/records.h"

bool studio_init(Studio *studio, const FilmDesc *desc, Error *err) {
    *studio = (Studio){
        .desc = *desc,
        .animated = animated_table_of(desc->scene),
        .buffers =
            {
                [STUDIO_FILM] = {.name = "film"},
                [STUDIO_TALLY] = {.name = "tally"},
                [STUDIO_OPENNESS] = {.name = "openness", .format = GL_R32UI},
                [STUDIO_PATCHES] = {.name = "patches", .format = GL_R32UI},
                [STUDIO_PIXELS] = {.name = "pixels", .format = GL_R32UI},
                [STUDIO_DISTANCES] = {.name = "distances", .format = GL_R32UI},
                [STUDIO_SUMS] = {.name = "sums", .format = GL_RGBA32F},
                [STUDIO_VEILS] = {.name = "veils", .format = GL_R32F},
                [STUDIO_OVERVIEW] = {.name = "overview", .format = GL_R32UI},
                [STUDIO_SHADOWS] = {.name = "shadows", .format = GL_RG32UI},
            },
        .scope = {studio->buffers, STUDIO_BUFFERS, &studio->canvas.scope},
        .block.transparent = desc->transparent,
    };
    studio->passes = passes_create(desc->timed, err);
    if (!studio->passes)
        return false;
    // Every macro has a value from the start, so that a variant's text does not depend on history.
    static const char *const MACROS[] = {"LENS", "PEEL", "SETTLE", "SHADE"};
    for (size_t i = 0; i < sizeof MACROS / sizeof *MACROS; i++)
        passes_define(studio->passes, MACROS[i], 0);
    canvas_init(&studio->canvas, studio->passes, &studio->table.scope);
    for (int i = 0; i < STUDIO_BUFFERS; i++)
        if (!buffer_reserve(&studio->buffers[i], sizeof(FilmBlock), err))
            return false;
    return gpu_table_init(&studio->table, studio->passes, &studio->animated.table,
                          desc->faults & FAULT_WRONG_TRANSFORM, err);
}

void studio_finish(Studio *studio) {
    for (int i = 0; i < STUDIO_BUFFERS; i++)
        buffer_finish(&studio->buffers[i]);
    canvas_finish(&studio->canvas);
    gpu_table_finish(&studio->table);
    animated_table_finish(&studio->animated);
    passes_destroy(studio->passes);
}

bool studio_place(Studio *studio, RootFinder *finder, const Shot *shot, ViewRoots *view,
                  Error *err) {
    return animated_table_seek(&studio->animated, shot->pose.time, err) &&
           roots_find(finder, &shot->pose, view, err) &&
           gpu_table_set_time(&studio->table, shot->pose.time, err);
}

static void run_for_tally(Studio *studio, PassDesc pass, uint32_t tally[TALLIES]) {
    pass.scope = &studio->scope;
    buffer_fill(&studio->buffers[STUDIO_TALLY], 0, TALLIES * sizeof *tally, 0);
    passes_run(studio->passes, &pass);
    buffer_read(&studio->buffers[STUDIO_TALLY], 0, TALLIES * sizeof *tally, tally);
}

bool studio_survey(Studio *studio, bool all, Vec3 to_key, Survey *survey, Error *err) {
    ivec2 size = studio->canvas.view.size;
    uint32_t patches = (uint32_t)((size.x + PATCH_SIDE - 1) / PATCH_SIDE *
                                  ((size.y + PATCH_SIDE - 1) / PATCH_SIDE));
    if (!buffer_reserve(&studio->buffers[STUDIO_PATCHES], patches * sizeof(uint32_t), err))
        return false;
    uint32_t tally[TALLIES];
    PassDesc pass = {
        .name = "survey",
        .args = {all, record_float(to_key.x), record_float(to_key.y), record_float(to_key.z)},
        .items = patches};
    run_for_tally(studio, pass, tally);
    studio->block.patch_count = tally[TALLY_PATCHES];
    double octaves = tally[TALLY_OCTAVES] + tally[TALLY_FRACTIONS] / 256.0;
    uint32_t count = tally[TALLY_SURFACES];
    *survey = (Survey){
        depth_to_distance(~tally[TALLY_NEAREST]),
        depth_to_distance(count ? (uint32_t)ldexp(octaves / count, DEPTH_MANTISSA_BITS) : NONE),
        tally[TALLY_ROOFS] / fmax(count, 1)};
    return true;
}

void studio_set_scale(Studio *studio, const Camera *camera, Survey survey) {
    double typical = isfinite(survey.typical) ? survey.typical
                                              : vec_length(vec_sub(camera->target, camera->eye));
    studio->block.typical_depth = (float)frexp(typical, &studio->block.unit_exponent);
}

bool studio_peel(Studio *studio, int layer, uint32_t faintest) {
    uint32_t tally[TALLIES];
    run_for_tally(studio,
                  (PassDesc){.name = "peel",
                             .args = {(uint32_t)layer, faintest},
                             .items = canvas_pixels(&studio->canvas)},
                  tally);
    return tally[TALLY_OPEN] != 0;
}

bool studio_set_output(Studio *studio, Tile output, Error *err) {
    size_t size = (size_t)output.width * (size_t)output.height * sizeof(uint32_t);
    studio->output = output;
    return buffer_reserve(&studio->buffers[STUDIO_PIXELS], size, err) &&
           buffer_reserve(&studio->buffers[STUDIO_DISTANCES], size, err);
}

void studio_clear_output(Studio *studio) {
    size_t size = (size_t)studio->output.width * (size_t)studio->output.height * sizeof(uint32_t);
    buffer_fill(&studio->buffers[STUDIO_PIXELS], 0, size, studio->block.plain_backdrop);
    buffer_fill(&studio->buffers[STUDIO_DISTANCES], 0, size, record_float(INFINITY));
}

void studio_send_block(Studio *studio, Tile developed) {
    Tile canvas = studio->canvas.viewport.tile;
    Tile output = studio->output;
    FilmBlock *block = &studio->block;
    block->first = (ivec2){developed.x - canvas.x, developed.y - canvas.y};
    block->last =
        (ivec2){block->first.x + developed.width - 1, block->first.y + developed.height - 1};
    block->output_origin = (ivec2){canvas.x - output.x, output.y + output.height - 1 - canvas.y};
    block->output_stride = output.width;
    buffer_write(&studio->buffers[STUDIO_FILM], 0, sizeof *block, block);
}

void studio_run(Studio *studio, const char *pass, uvec4 args) {
    passes_run(studio->passes, &(PassDesc){.name = pass,
                                           .scope = &studio->scope,
                                           .args = {args.x, args.y, args.z, args.w},
                                           .items = canvas_pixels(&studio->canvas)});
}

bool studio_shade(Studio *studio, ShadeMode shade, bool live, uvec4 args, Error *err) {
    passes_define(studio->passes, "SHADE", shade == SHADE_TREE ? SHADE_DEPTH : (int)shade);
    uint32_t pixels = studio->block.patch_count * PATCH_SIDE * PATCH_SIDE;
    if (shade == SHADE_LIT) {
        uint32_t pixels_a_cell = live ? 4 : 1;
        size_t size = canvas_pixels(&studio->canvas) / pixels_a_cell * sizeof(uint32_t);
        if (!buffer_reserve(&studio->buffers[STUDIO_OPENNESS], size, err))
            return false;
        buffer_fill(&studio->buffers[STUDIO_OPENNESS], 0, size, NONE);
        passes_run(studio->passes, &(PassDesc){.name = "occlude",
                                               .scope = &studio->scope,
                                               .items = pixels / pixels_a_cell});
    }
    passes_run(studio->passes, &(PassDesc){.name = live ? "shade_live" : "expose",
                                           .scope = &studio->scope,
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

void studio_read_output(const Studio *studio, Picture *picture) {
    read_rows(&studio->buffers[STUDIO_PIXELS], studio->output, picture, picture->rgba);
    read_rows(&studio->buffers[STUDIO_DISTANCES], studio->output, picture, picture->depth);
}
