// Writes what a turtle draws into a grammar, as rules and their calls.
#pragma once

#include "core/grammar/grammar.h"

typedef struct {
    Grammar *grammar;
    Statement *calls; // an stb_ds array, of the rules that are still open: the innermost last
    // Each is 0 until it is needed.
    uint32_t shape_rules[PRIMITIVE_KINDS], taper_rules[2][2 * TAPER_STEPS + 1];
    uint32_t surface_rules[UINT8_MAX];
} Sketch;

// Drops whatever rules the grammar has.
void sketch_start(Sketch *sketch, Grammar *grammar);
void sketch_finish(Sketch *sketch);

// With no colour, it passes on the caller's.
void sketch_add(Sketch *sketch, uint32_t rule, const Affine *matrix, const Color *color);
void sketch_add_shape(Sketch *sketch, Primitive primitive, const Affine *matrix, Color color);
// Along the frame's y, from its origin. `primitive` is a segment or a tube.
void sketch_add_tube(Sketch *sketch, Primitive primitive, const Affine *frame, double length,
                     const double widths[2], Color color);
void sketch_add_ball(Sketch *sketch, Primitive primitive, const Affine *frame, double diameter,
                     Color color);
void sketch_add_triangle(Sketch *sketch, Vec3 a, Vec3 b, Vec3 c, const Color *color);

// Makes a rule of the open calls from `first` on, of which there is at least one.
uint32_t sketch_close_rule(Sketch *sketch, uint32_t first, uint8_t symbol);
void sketch_close_top(Sketch *sketch); // makes the top level of all the open calls

// A right-handed frame whose y is this unit vector, and whose x is as near to `right` as it can be.
Affine frame_along(Vec3 origin, Vec3 heading, Vec3 right);
