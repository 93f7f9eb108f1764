// The bounds and reach of a rule table's rows.
#pragma once

#include "core/base/graph.h"
#include "core/base/math/interval.h"
#include "core/scene/table/table.h"

typedef enum {
    BOUNDS_FOUND,
    BOUNDS_MOTION_FAILS, // `call` has no bound in this span of time, or an expression may fail
    BOUNDS_NO_SHRINKING, // `call` is in a cycle that does not shrink
    BOUNDS_TOO_LARGE,    // a row reaches past SHAPE_MAX_COORDINATE
} BoundsOutcome;

typedef struct {
    BoundsOutcome outcome;
    uint32_t call;
    double stretch; // of that call
    Box scene;      // around the primitives below the top row; BOX_EMPTY if there are none
} BoundsResult;

// A cycle counts as shrinking if its calls, on average, scale by less than this.
#define BOUNDS_SHRINKING 0.9995

// The strongly connected components of the rows, whose edges are the calls.
Components bounds_components(const Table *table);

// Sets `bounds` and `cull_scale` of every rule and group row, for all of a span of time, which may
// be infinite. If `call_boxes` is not NULL, it gets a box for each call, in the caller's frame,
// that holds all below it, and the motions get their `positions`. Unless the outcome is
// BOUNDS_FOUND, the rows' bounds are of no use.
BoundsResult bounds_compute(Table *table, Interval time, Box *call_boxes);
// The same for a few seconds that hold `time`, or else for that moment alone. Sets `span` to match.
BoundsResult bounds_around_time(Table *table, double time, Interval *span);
