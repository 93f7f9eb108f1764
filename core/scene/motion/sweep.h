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
    Interval time;  // may be infinite
    Box *positions; // an stb_ds array beside the motions; needed only if some call is located
    struct {
        uint64_t key; // a digest of an operand of a motion that varies, and of its variables
        Interval value;
    } * ranges;
} Sweeper;

void sweeper_finish(Sweeper *sweeper);

Sweep sweep_of_matrix(const Affine *matrix);
// All matrices with at most this travel and stretch.
Sweep sweep_of_ball(double travel, double stretch);
Sweep sweep_compose(const Sweep *outer, const Sweep *inner);
Sweep sweep_join(const Sweep *one, const Sweep *other);

// False if the matrices have no bound, or if an expression may fail.
bool sweep_motion(Sweeper *sweeper, const Motion *motion, Sweep *sweep);
// Whether the GPU's floats can be trusted to run the motions at this time.
bool sweep_fits_floats(const Motions *motions, double time);
// Holds every image of a point.
Box sweep_point(const Sweep *sweep, Vec3 point);
