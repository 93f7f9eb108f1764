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
    Settings settings;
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

// Places the shot on a stage, and brings the table on the GPU to its time.
bool studio_place(Studio *studio, Stage *stage, const Shot *shot, StageView *view, Error *err);

// Sets the block's unit and typical depth from what is on the canvas.
void studio_gauge(Studio *studio, const Camera *camera, double nearest);

bool studio_set_output(Studio *studio, Tile output, Error *err);
// Sends the block, set to develop this part of the picture from the canvas's viewport.
void studio_send_block(Studio *studio, Tile developed);

// Runs a pass over the canvas's pixels.
void studio_run(Studio *studio, const char *pass, uvec4 args);
// Works out the ambient occlusion that the mode needs, and sets the mode for the next passes.
bool studio_prepare_shade(Studio *studio, ShadeMode shade, bool live, Error *err);

uint32_t studio_read_tally(Studio *studio, int which);
// Copies the output to its place in a picture.
void studio_read_output(const Studio *studio, Picture *picture);
