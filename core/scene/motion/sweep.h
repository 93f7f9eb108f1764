// All the matrices that a motion takes over a span of time, and in any node.
#pragma once

#include "core/base/math/interval.h"
#include "core/scene/table/motion.h"

// With c the middle of the unit cube, each matrix takes p to c + shift + linear (p - c).
typedef struct {
    Interval linear[3][3]; // by row, then column
    Interval shift[3];
    double stretch; // no matrix lengthens a vector by more
    double travel;  // no shift is longer
} Sweep;

// Start with the first two members set and the rest zeroed.
typedef struct {
    const Motions *motions;
    Interval time; // may be infinite
    struct {
        uint32_t key; // an operand of a motion that varies
        Interval value;
    } * ranges;
} Sweeper;

void sweeper_finish(Sweeper *sweeper);

// False if the matrices have no bound, or if an expression may fail.
bool sweep_motion(Sweeper *sweeper, const Motion *motion, Sweep *sweep);
// Whether the GPU's floats can be trusted to run the motions at this time.
bool sweep_fits_floats(const Motions *motions, double time);
// Holds every image of a point.
Box sweep_point(const Sweep *sweep, Vec3 point);
