// The curves that a model draws by hand, as cubic B-splines: functions and contours.
#pragma once

#include <stdbool.h>

#include "core/base/math/vec.h"

// The arrays are stb_ds's.
typedef struct {
    Vec3 *points;    // x rises along them
    double *samples; // if there are any, values lie on straight lines between these
} Function;

typedef struct {
    double id;
    Vec3 *points;    // closely spaced; a closed one ends where it starts
    double *lengths; // along it, to each point
} Contour;

// Where a cubic B-spline lies between its second and third control points, for t from 0 to 1.
Vec3 spline_point(const Vec3 controls[4], double t);

// Takes over `points`, of which there are at least two.
Function function_create(Vec3 *points, int samples);
double function_value(const Function *function, double x); // x is clamped to 0 to 1
void function_finish(Function *function);

// An open one needs four control points, and a closed one three.
Contour contour_create(const Vec3 *controls, int count, bool closed);
Vec3 contour_point(const Contour *contour, double share); // of its length, clamped to 0 to 1
double contour_length(const Contour *contour);
void contour_finish(Contour *contour);
