// What core/visibility/walk.c shares with its passes. It compiles as both C and GLSL.
#ifndef THICKET_WALK_LAYOUT_H
#define THICKET_WALK_LAYOUT_H

#include "layout.h"

RECORD(WalkBlock) {
    uint busy_count; // of walkers
    uint stack_height;
    uint first_solid; // of the nodes that the walk may write
    uint bin_shift;   // a bin is a square of pixels with its own mask of roots
    uint pixel_step;  // from one pixel that is walked to the next
    uint rough;       // not 0 for WALK_ROUGH; see walk.h
    vec2 unused;
};

// A walker follows one pixel's ray at a time. A zeroed one has yet to take a pixel.
RECORD(Walker) {
    uint pixel;      // its index
    uint roots_left; // the last ones of the list
    uint height;     // of its stack
    uint at_solid;   // not 0 if the top of its stack is a solid, which is to be drawn
};

// What is left to do of a node on a stack.
RECORD(Rest) {
    uint children; // a mask
    uint entry;    // a depth before which the ray meets none of them
};

// Words of the `walk_counts` buffer. All but the first start each round at 0.
#define WALK_NEXT_PIXEL 0
#define WALK_BUSY 1     // walkers with more to do
#define WALK_TESTS 2    // of a ray against a node
#define WALK_OVERFLOW 3 // not 0 if a stack was too short
#define WALK_COUNTS 4

#endif
