// What live and settled frames share: the table, the canvas, and the buffers of the shading passes.
#pragma once

#include "core/base/picture.h"
#include "core/film/film.h"
#include "core/film/look.h"
#include "core/tree/canvas.h"
#include "core/tree/gpu_table.h"

enum {
    STUDIO_FILM,
    STUDIO_TALLY,
    STUDIO_PATCHES,
    STUDIO_OPENNESS,
    STUDIO_PIXELS,
    STUDIO_DISTANCES,
    STUDIO_SUMS, // settled frames only
    STUDIO_VEILS,
    STUDIO_OVERVIEW,
    STUDIO_SHADOWS,
    STUDIO_BUFFERS
};

typedef struct {
    FilmDesc desc;
    AnimatedTable animated;
    Passes *passes;
    GpuTable table;
    Canvas canvas;
    Buffer buffers[STUDIO_BUFFERS];
    Scope scope;
    FilmBlock block;
    Tile output; // the part of the picture that the pixels and distances hold
} Studio;

bool studio_init(Studio *studio, const FilmDesc *desc, Error *err); // it must not move afterwards
void studio_finish(Studio *studio); // accepts a zeroed or half-built studio

// Places the shot on a finder, and brings the table on the GPU to its time.
bool studio_place(Studio *studio, RootFinder *finder, const Shot *shot, ViewRoots *view,
                  Error *err);

// What is on the canvas. Distances are +infinity if nothing is.
typedef struct {
    double nearest, typical;
    double roofed; // the share of the surfaces that stand between the key light and the rest
} Survey;

// Also lists the patches that studio_shade() runs over: those with something in them, or `all`.
bool studio_survey(Studio *studio, bool all, Vec3 to_key, Survey *survey, Error *err);
// Sets the block's unit and typical depth.
void studio_set_scale(Studio *studio, const Camera *camera, Survey survey);

bool studio_set_output(Studio *studio, Tile output, Error *err);
// Fills it with the plain backdrop, infinitely far away.
void studio_clear_output(Studio *studio);
// Sends the block, set to develop this part of the picture from the canvas's viewport.
void studio_send_block(Studio *studio, Tile developed);

// Runs a pass over the canvas's pixels.
void studio_run(Studio *studio, const char *pass, uvec4 args);
// Runs a shading pass over the surveyed patches, after the ambient occlusion that the mode needs.
bool studio_shade(Studio *studio, ShadeMode shade, bool live, uvec4 args, Error *err);

// Runs peel.comp; false if no pixel is left to draw.
bool studio_peel(Studio *studio, int layer, uint32_t faintest);

// Copies the output to its place in a picture.
void studio_read_output(const Studio *studio, Picture *picture);
