// What draws the frames of `render`: the tree on the GPU, or the reference.
#pragma once

#include "app/options.h"

typedef struct {
    const Options *options;
    const Scene *scene;
    Context *context; // NULL, like the film, for the reference
    Film *film;
} Engine;

// Borrows both. Call engine_finish() even after a failure.
bool engine_init(Engine *engine, const Options *options, const Scene *scene, Error *err);
void engine_finish(Engine *engine); // accepts a zeroed one

// Live or settled, as the options say. A zeroed picture is given the lens's size.
bool engine_draw(Engine *engine, const Shot *shot, const FilmQuality *quality, Picture *picture,
                 FilmStats *stats, Error *err);
