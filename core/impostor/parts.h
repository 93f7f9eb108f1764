// A row opened some way down, into parts: primitives, and calls that stand as their own impostors.
#pragma once

#include "core/impostor/lineup.h"

// What baking reads. Impostors are filled in as it goes.
typedef struct {
    const Table *table;
    double time;
    const Lineup *lineup;
    const Impostor *impostors;
} Stock;

// Frames are those of impostors. A solid's is the cube from -1 to 1.
typedef struct {
    Affine outward, inward; // between its frame and the row's
    Vec3 half;
    Vec3 faces[3]; // in the row's frame, each as long as its area
    RowKind kind;
    double taper;
    const RowPlan *plan;
    double level;     // above a tip
    double alpha;     // by which its cover is multiplied
    double aim, aims; // the chance that a ray which is aimed at some part is aimed at this one, and
                      // the sum up to and with it
    double glow;      // the mean strength of the light that its surfaces give
    uint32_t coloring; // into the opening's `colorings`
} Part;

// What parts of the same colours have in common.
typedef struct {
    Tint tint;
    uint32_t first_impostor; // UINT32_MAX for a primitive
    uint32_t material;       // of a primitive
} Coloring;

// One of the things that a row may turn out to be.
typedef struct {
    uint32_t first_part, part_count;
    double weight; // 1 on average
} Instance;

// A ball around each part, laid out for vector instructions.
typedef struct {
    float *x, *y, *z, *square_radius;
} Balls;

// The arrays and the map are stb_ds's.
typedef struct {
    Vec3 half; // of the row's impostor
    Instance *instances;
    Part *parts;
    Balls balls;
    struct {
        Coloring key;
    } * colorings;
    double fill;    // the area that the parts cover, overlaps and all, as a share of the box's
    bool glows;     // some part does
    double largest; // of the parts that are in the row's own cycle, as a share of its size
    double area;    // of those parts' boxes, as a share of the row's
} Opening;

typedef struct {
    uint32_t row;
    int level;
    uint32_t most_parts;   // of one instance
    uint32_t parts_in_all; // of all instances, if chance plays a part
    bool steady;           // calls within the cycle may set colours, but do not shift or scale them
} OpeningDesc;

Opening opening_make(const Stock *stock, const OpeningDesc *desc);
void opening_finish(Opening *opening);
