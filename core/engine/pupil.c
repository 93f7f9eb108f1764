#include "core/engine/pupil.h"

#include <math.h>

// A part reaches as far as the next place, which is the least that leaves no ripple.
static const double PART_OF_ONE = 1.9, WIDEST_PART = 1.2;

double pupil_part(int count) {
    return count > 1 ? fmin(PART_OF_ONE / sqrt(count), WIDEST_PART) : 0;
}

// The place of an index in the order of some irrational's multiples. The moments of a shutter and
// the places in a pixel have orders of their own, which this one must not follow.
static int shuffled(int index, int count, double step) {
    int rank = 0;
    for (int other = 0; other < count; other++)
        rank += fmod(other * step, 1) < fmod(index * step, 1);
    return rank;
}

// The places within a ring and on it: 1 for the centre, and all for the last.
static int places_up_to(int ring, int rings, int count) {
    double share = (ring + 0.5) / (rings + 0.5);
    return ring ? (int)lround(count * share * share) : 1;
}

// Rings and not a spiral, whose mean is off the centre when its places are few.
Vec3 pupil_place(int index, int count) {
    if (index == 0 || count < 3)
        return (Vec3){0};
    int rank = shuffled(index, count, M_SQRT2);
    int rings = (int)fmax(round(sqrt(count / M_PI) - 0.5), 1), ring = 1;
    while (places_up_to(ring, rings, count) <= rank)
        ring++;
    int first = places_up_to(ring - 1, rings, count), end = places_up_to(ring, rings, count);
    double radius = sqrt((first + end) / (2.0 * count));
    double angle = 2 * M_PI * (rank - first + 0.5) / (end - first) + ring;
    double depth = (double)shuffled(index, count, sqrt(7)) / count;
    // Along an axis, the mean square of a disc is 1/4, and that of a part 1/6 of its radius's.
    double part = pupil_part(count), shrink = sqrt(1 - part * part * 4 / 6);
    return vec_scale(
        (Vec3){radius * cos(angle), radius * sin(angle), sqrt(3) * (depth - round(depth))}, shrink);
}
