// Generalized cylinders: a circle or a contour, swept along a spline through the turtle's knots.
#pragma once

#include "core/grammar/turtle/state.h"

// 1 and 2 are Hermite splines, 3 and 4 B-splines; the even ones are closed.
void sweep_start(Turtle *turtle, double type, bool follows);
void sweep_add_knot(Turtle *turtle, double strips); // does nothing if none is open
void sweep_end(Turtle *turtle);
