// A settled picture, in steps short enough for a window. For each tile it drains the tree once a
// sample, and once more for each translucent layer. An overview of the whole picture comes first:
// it gives the scale of the view and tells where to draw the shadow maps.
#pragma once

#include "core/film/shadows.h"
#include "core/film/studio.h"
#include "core/tree/drain.h"

typedef enum {
    SETTLE_IDLE,
    SETTLE_OVERVIEW,
    SETTLE_SHADOWS,
    SETTLE_SAMPLES,
    SETTLE_DONE
} SettlePhase;

typedef struct {
    const Shot *shot;
    FilmQuality quality;
    Picture *picture; // NULL: the studio's output holds the whole picture, and improves as it goes
} SettleJob;

typedef struct {
    Studio *studio;
    RootFinder *finder;
    Drain drain;

    SettlePhase phase;
    int tile, sample, layer; // of the picture
    int map, map_tile;       // of the shadows
    int lit_moment;          // the one that the overview and the shadow maps show; -1 for none
    KeyLight key;
    ShadowPlan shadows;
    Shot drawn;                         // by the drain in progress
    bool fades;                         // from a live frame of the same size
    bool view_inexact, shadows_inexact; // some drain ran into its limit
} Settler;

bool settler_init(Settler *settler, Studio *studio, Error *err); // it must not move afterwards
void settler_finish(Settler *settler); // accepts a zeroed or half-built settler

// One round of a drain, added to `stats`. From the idle phase to the last, the job must stay the
// same.
bool settler_step(Settler *settler, const SettleJob *job, TreeStats *stats, Error *err);
