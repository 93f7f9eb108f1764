// Frames from the tree on the GPU, live or settled.
#pragma once

#include "core/base/picture.h"
#include "core/gl/context.h"
#include "core/scene/scene.h"
#include "core/tree/stats.h"
#include "core/view/shot.h"

typedef struct Film Film;

typedef struct {
    Context *context; // required; must outlive the film
    Scene *scene;     // required; must outlive the film
    uint32_t slots;   // 0 follows the picture's size
    bool timed;       // time each pass
    unsigned faults;  // TreeFault flags
} FilmDesc;

typedef struct {
    int samples; // a pixel; 0 is the default
} FilmQuality;

typedef struct {
    TreeStats tree;
    double ms;    // by the clock
    bool settled; // the picture is proven exact; false if settling ran into its limit
} FilmStats;

Film *film_create(const FilmDesc *desc, Error *err);
void film_destroy(Film *film); // accepts NULL

// The shot may differ in anything from frame to frame, size and lens included.

// One update of the stored tree and one sample, as the window shows it. `picture` may be NULL.
bool film_live(Film *film, const Shot *shot, Picture *picture, FilmStats *stats, Error *err);
// The exact picture, whatever came before. `picture` has the lens's size.
bool film_settle(Film *film, const Shot *shot, const FilmQuality *quality, Picture *picture,
                 FilmStats *stats, Error *err);
// Empties the stored tree.
void film_reset(Film *film);

// Stretches the last live frame over the window's framebuffer.
void film_present(Film *film, int width, int height);
// The depth of the last live frame at a pixel, from the top left.
double film_depth_at(Film *film, int x, int y);
