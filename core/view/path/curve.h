// A value that runs smoothly through the keys that give it. It passes exactly through each and
// never overshoots, and it holds still before the first and after the last.
#pragma once

#include <stddef.h>

#include "core/base/math/vec.h"

typedef struct {
    double time;
    double value; // the curve steps to and from one that is not a number
    size_t key;   // the index of the key that gives it
} Knot;

// The knots that decide a curve at one time: only one where it is exactly that knot's, and else
// the two around the time with their neighbours.
enum { CURVE_MOST_KNOTS = 4 };
typedef struct {
    Knot knots[CURVE_MOST_KNOTS];
    int count;
    int from; // the last that is not later than the time, or else the first
    double time;
} Stretch;

// `knots` is an stb_ds array that is not empty, and their times ascend.
Stretch curve_stretch(const Knot *knots, double time);

double curve_value(const Stretch *stretch);
// By the same factor every second, for values above 0.
double curve_scale(const Stretch *stretch);
// On the sphere, with a direction for each of the knots. Between opposites it goes over the top.
Vec3 curve_direction(const Stretch *stretch, const Vec3 *directions);

// The rate at a key between two others' rates: their harmonic mean, and 0 for opposite rates or
// beside a pause, so that nothing overshoots the key.
double curve_shared_rate(double before, double after);
Vec3 curve_shared_velocity(Vec3 before, Vec3 after);
