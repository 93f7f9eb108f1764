// Of any number of parts, the few that show where they all are: one for each cell of a grid that
// grows with them.
#pragma once

#include "core/view/subject/part.h"

// The corners of a part's box, in cells.
typedef struct {
    double size;
    Box box;
} OutlineCell;

// The array and the map are stb_ds's.
typedef struct {
    Part *parts;
    Box centers; // around the middles of the parts, so that a floor does not widen it
    struct {
        OutlineCell key;
    } * cells;
    OutlineCell latest;
} Outline;

Outline outline_start(void);
void outline_finish(Outline *outline);

double outline_grain(const Outline *outline); // how far a part may lie from the one kept for it
bool outline_add(Outline *outline, const Part *part, Box box); // whether it is kept
