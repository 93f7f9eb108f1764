// What a picture of a scene is about: its outline in parts, without any floor.
#pragma once

#include "core/scene/locate.h"

typedef struct {
    Affine matrix;
    uint32_t row; // NO_ROW for the unit cube
    uint32_t seed;
} Part;

typedef struct {
    Affine matrix, inverse;
} Occluder;

typedef struct {
    const Table *table;
    Part *parts; // an stb_ds array; never empty
    Box box;
    Occluder *occluders; // an stb_ds array: the largest boxes, floors included
} Subject;

// Of a node, in its own frame. Parts that move are taken at several times.
Subject subject_find(const Table *table, NodeRef node);
void subject_finish(Subject *subject);

// The greatest `direction` . p in the subject.
double subject_support(const Subject *subject, Vec3 direction);

// How much of the subject an eye sees, with the axes of `view`: the number of cells of a coarse
// grid that hold a part which no occluder hides.
int subject_visibility(const Subject *subject, const Affine *view, Vec3 eye);
