// Frames from the tree on the GPU, live or settled.
#pragma once

#include "core/base/picture.h"
#include "core/gl/context.h"
#include "core/scene/scene.h"
#include "core/tree/fault.h"
#include "core/tree/stats.h"
#include "core/view/shot.h"

enum { FILM_DEFAULT_SAMPLES = 16, FILM_MIN_TILE_SIDE = 32 };

typedef struct Film Film;

typedef struct {
    Context *context;   // required; must outlive the film
    const Scene *scene; // required; must outlive the film
    uint32_t slots;     // 0 follows the picture's size
    bool timed;         // time each pass
    unsigned faults;    // TreeFault flags
    int tile_side;      // of the tiles that a large picture is settled in; 0 is the default
    bool transparent;   // alpha in place of the background
    bool particles;     // moving surfaces shed points in live frames
} FilmDesc;

typedef struct {
    int samples; // a pixel; 0 is the default
    // For motion blur: the shots at the shutter's later moments, with the first one's lens. The
    // samples are shared evenly among them all.
    const Shot *later;
    int later_count;
} FilmQuality;

typedef struct {
    TreeStats tree;
    double ms;    // by the clock
    bool settled; // the picture is proven exact; false if settling ran into its limit
} FilmStats;

Film *film_create(const FilmDesc *desc, Error *err);
void film_destroy(Film *film); // accepts NULL

// The shot may differ in anything from frame to frame, size and lens included.

// The share of each side, up to 1, at which film_live() and film_refine() can draw this lens's
// picture. film_settle() takes any size.
double film_fit(const Lens *lens);

// One update of the stored tree and one sample, as the window shows it. `picture` may be NULL.
bool film_live(Film *film, const Shot *shot, Picture *picture, FilmStats *stats, Error *err);
// The exact picture, whatever came before. `picture` has the lens's size.
bool film_settle(Film *film, const Shot *shot, const FilmQuality *quality, Picture *picture,
                 FilmStats *stats, Error *err);
// A few milliseconds more of settling this shot, for film_present() to show as it improves. It
// starts over after film_live() or film_settle(), and must have the same shot until then.
// `stats->settled` is set when nothing is left to do.
bool film_refine(Film *film, const Shot *shot, const FilmQuality *quality, FilmStats *stats,
                 Error *err);
// Empties the stored tree.
void film_reset(Film *film);

// Stretches the last live or refined frame over the window's framebuffer.
void film_present(Film *film, int width, int height);
// The depth of that frame at a pixel, from the top left.
double film_depth_at(Film *film, int x, int y);
