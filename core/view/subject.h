// What a picture of a scene is about: its outline in pieces, without any floor.
#pragma once

#include "core/scene/locate.h"

typedef struct {
    Affine frame;
    uint32_t row; // NO_ROW for the unit cube
    uint32_t seed;
} Piece;

typedef struct {
    Affine frame, inverse;
} Occluder;

typedef struct {
    const Table *table;
    Piece *pieces; // an stb_ds array; never empty
    Box box;
    Occluder *occluders; // an stb_ds array: the largest boxes, floors included
} Subject;

// Of a node, in its own frame. Pieces that move are taken at several times.
Subject subject_find(const Table *table, Located node);
void subject_finish(Subject *subject);

// The greatest `direction` . p in the subject.
double subject_support(const Subject *subject, Vec3 direction);

// How much of the subject an eye sees, with the axes of `view`: the number of cells of a coarse
// grid that hold a piece which no occluder hides.
int subject_visibility(const Subject *subject, const Affine *view, Vec3 eye);
