// Writes what a turtle draws into a grammar, as rules and their calls.
#pragma once

#include "core/grammar/grammar.h"

// How the turtle's pen marks a shape.
typedef struct {
    Color color;
    uint32_t material; // among the grammar's
} Paint;

// The rules that draw in one material. Each is 0 until it is needed.
typedef struct {
    uint32_t shapes[PRIMITIVE_KINDS], tapered[2][2 * TAPER_STEPS + 1];
    uint32_t surfaces[UINT8_MAX];
} MaterialRules;

typedef struct {
    Grammar *grammar;
    Statement *calls;     // an stb_ds array, of the rules that are still open: the innermost last
    MaterialRules *rules; // for each material
} Sketch;

// Drops whatever rules the grammar has.
void sketch_start(Sketch *sketch, Grammar *grammar);
void sketch_finish(Sketch *sketch);

// With no colour, it passes on the caller's.
void sketch_add(Sketch *sketch, uint32_t rule, const Affine *matrix, const Color *color);
void sketch_add_shape(Sketch *sketch, Primitive primitive, const Affine *matrix, Paint paint);
// Along the frame's y, from its origin. `primitive` is a segment or a tube.
void sketch_add_tube(Sketch *sketch, Primitive primitive, const Affine *frame, double length,
                     const double widths[2], Paint paint);
void sketch_add_ball(Sketch *sketch, Primitive primitive, const Affine *frame, double diameter,
                     Paint paint);
void sketch_add_triangle(Sketch *sketch, Vec3 a, Vec3 b, Vec3 c, const Color *color,
                         uint32_t material);

// Makes a rule of the open calls from `first` on, of which there is at least one.
uint32_t sketch_close_rule(Sketch *sketch, uint32_t first, uint8_t symbol);
void sketch_close_top(Sketch *sketch); // makes the top level of all the open calls

// A right-handed frame whose y is this unit vector, and whose x is as near to `right` as it can be.
Affine frame_along(Vec3 origin, Vec3 heading, Vec3 right);
