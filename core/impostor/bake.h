// The impostors of all of a table's rows, made from the bottom up.
#pragma once

#include "core/impostor/lineup.h"
#include "core/scene/animated_table.h"

// How an engine is to draw its points.
typedef enum {
    POINTS_LIVE,   // as solid boxes, in a frame that must be quick
    POINTS_SOLID,  // as solid boxes, for which a mean colour is enough
    POINTS_POROUS, // with the cover, the colours and the normals of their objects
    POINT_STYLES,
} PointStyle;

// Zeroed, it is empty.
typedef struct {
    Lineup lineup;
    Impostor *list;
    uint32_t edition; // goes up whenever they are made anew
    // What they were made for.
    uint32_t revision;
    double time;
    bool moves, recolors; // whether time changes anything within a point, and whether a colour
} Impostors;

// Makes them fit the table at a time, at which its bounds hold, unless they do already. One set is
// always asked for the same style.
void impostors_update(Impostors *impostors, const AnimatedTable *animated, double time,
                      PointStyle style);
void impostors_finish(Impostors *impostors);
