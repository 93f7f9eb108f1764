// How far the tree below a row reaches in a direction, by branch and bound. In convex
// geometry this is the support function. For this folder alone.
#pragma once

#include <stddef.h>

#include "core/base/heap.h"
#include "core/scene/motion/sweep.h"
#include "core/scene/table/table.h"

// What is measured: the primitives below a row, or those and the boxes that its rules are drawn as
// when they are points.
typedef enum { EXTENT_SHAPES, EXTENT_POINTS, EXTENTS } Extent;

// It lies in both the box and the ball.
typedef struct {
    Box box;
    Vec3 center;
    double radius;
} Hull;

typedef struct Probe Probe;

// The arrays are stb_ds arrays.
typedef struct {
    const Table *table;
    Hull *hulls[EXTENTS]; // one for each row; empty where nothing is below
    Sweep *sweeps;        // one for each motion
    uint32_t *sweep_of;   // for each call that moves
    float *stretches;     // one for each call: shape_stretch() at any time
    size_t budget;        // calls looked at in one search, after the row's own
    size_t work;          // calls looked at so far
    Probe *probes;
    HeapEntry *heap;
} Support;

static inline bool hull_is_empty(const Hull *hull) {
    return hull->box.low.x > hull->box.high.x;
}

// At least the greatest `direction` . p below a row, and within a thousandth of its size if the
// budget allows. It trusts the hulls of the rows that it comes to, this one's included.
double support_search(Support *support, Extent extent, uint32_t row, Vec3 direction);
