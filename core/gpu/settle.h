// A settled picture, in steps short enough for a window. For each tile it drains the tree once a
// sample, and once more for each translucent layer. An overview of the whole picture comes first:
// it gives the scale of the view and tells where to draw the shadow maps.
#pragma once

#include "core/gpu/pipeline.h"
#include "core/gpu/shadows.h"
#include "core/tree/traversal.h"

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
    Picture
        *picture; // NULL: the pipeline's output holds the whole picture, and improves as it goes
} SettleJob;

typedef struct {
    Pipeline *pipeline;
    RootFinder *finder;
    Traversal traversal;

    SettlePhase phase;
    int tile, sample, layer; // of the picture
    int map, map_tile;       // of the shadows
    int lit_moment;          // the one that the overview and the shadow maps show; -1 for none
    KeyLight key;
    ShadowPlan shadows;
    Shot drawn;                         // by the traversal in progress
    bool fades;                         // from a live frame of the same size
    bool view_inexact, shadows_inexact; // some traversal ran into its limit
} Settler;

bool settler_init(Settler *settler, Pipeline *pipeline, Error *err); // it must not move afterwards
void settler_finish(Settler *settler); // accepts a zeroed or half-built settler

// One round of a traversal, added to `stats`. From the idle phase to the last, the job must stay
// the same.
bool settler_step(Settler *settler, const SettleJob *job, TreeStats *stats, Error *err);
