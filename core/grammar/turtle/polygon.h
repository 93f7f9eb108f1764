// Fills the outlines that the turtle walks or marks.
#pragma once

#include "core/grammar/turtle/state.h"

void polygon_open(Turtle *turtle, bool marked);
bool polygon_add_corner(Turtle *turtle, Order order); // does nothing if none is open
bool polygon_close(Turtle *turtle, Order order);

// `corners` is an stb_ds array, whose end from `first` on is filled and dropped. Returns the work.
uint64_t polygon_fill(Sketch *sketch, Vec3 **corners, uint32_t first, Paint paint);

enum { MOST_CORNERS = 5000 };
