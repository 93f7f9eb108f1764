// A node of the table, placed in the frame of a subject.
#pragma once

#include "core/scene/locate.h"

typedef struct {
    Affine matrix;
    uint32_t row; // NO_ROW for the unit cube
    uint32_t seed;
} Part;

// Of a part that is not a shape, these are only outer limits.
Box part_box(const Table *table, const Part *part);
double part_support(const Table *table, const Part *part, Vec3 direction);

typedef struct {
    const Table *table;
    double time;
    bool in_world; // the subject's frame is the world's, so the limits on size can be applied
    Trail trail;   // to the subject
} Opener;

// Makes the calls that a part's own seed chooses. Returns how many there are.
int part_open(const Opener *opener, const Part *part, Part children[TABLE_BODY_CALLS]);
