// Calls that change with time, as programs for a small stack machine. motion.c runs them on the
// CPU, and a compute shader does the same on the GPU, once a frame for each motion.
//
// The machine has a stack of numbers, a `frame` that starts as the motion's `before`, a `tint` that
// starts as its `base_tint`, a `saved` frame and a count `n` that starts at 1. After the last step,
// the call's frame is frame * frames[after]. It may be singular, as when a scale passes through 0.
#pragma once

#include <stdint.h>

#include "core/base/math/affine.h"
#include "core/scene/table/tint.h"

enum { MOTION_MAX_STACK = 24, MOTION_RANDS = 4, MOTION_LOOPS = 4 };

typedef enum {
    MOTION_PUSH, // pushes a * time + b * rand[index] + c

    // These pop x, and push a * f(x) + c.
    MOTION_SIN, // radians
    MOTION_ABS,
    MOTION_SQRT,

    // These pop y, then x, and push a * f(x, y) + c.
    MOTION_ADD,
    MOTION_MULTIPLY,
    MOTION_DIVIDE,
    MOTION_POWER, // C's pow(): x may be negative if y is whole
    MOTION_MIN,
    MOTION_MAX,

    // These pop x and multiply the frame on the right. The centre is (0.5, 0.5, 0.5).
    MOTION_MOVE,   // by x along axis `index`
    MOTION_ROTATE, // by x radians, right-handed, about axis `index` through the centre
    MOTION_SCALE,  // by x about the centre, along each axis whose bit is set in `index`

    // These pop x and change the tint.
    MOTION_HUE,  // adds n * x to hue_shift, or to hue_offset if hue_scale is 0
    MOTION_GAIN, // multiplies scale[index] and offset[index] by x^n
    // With k = (1 + x)^-n, multiplies hue_scale, scale[0] and scale[1] by k, and mixes
    // v = k v + (1 - k) target into hue_offset (target a), and into offset, low and high [0]
    // (target b) and [1] (target c).
    MOTION_BLEND,

    // These multiply the frame on the right.
    MOTION_MATRIX,  // pops 9 numbers that were pushed row by row; about the centre
    MOTION_REFLECT, // pops z, y, x: in the plane through the origin with that normal, of any length
    MOTION_FRAME,   // by frames[index]

    // A loop's steps lie between these. Loops do not nest.
    MOTION_BEGIN,  // saved = frame, frame = identity, n = repetitions[index]
    MOTION_REPEAT, // frame = saved * frame^n, n = 1
} MotionOp;

typedef struct {
    MotionOp op;
    uint32_t index;
    double a, b, c;
} MotionStep;

typedef struct {
    Affine before;
    uint32_t call;                   // the table's call whose frame it rewrites
    uint32_t first_step, step_count; // shared by the calls of one statement
    uint32_t after;                  // into `frames`, whose first is the identity
    // Into the table's tints; TINT_NONE if the colour does not move. Otherwise the result goes to
    // the entry that the call names, which is that call's alone.
    uint32_t base_tint;
    uint32_t repetitions[MOTION_LOOPS];
    float rand[MOTION_RANDS];
} Motion;

typedef struct {
    Motion *records; // by ascending call
    MotionStep *steps;
    Affine *frames;
    uint32_t record_count, step_count, frame_count;
} Motions;

// Which record is the motion of a call that moves.
uint32_t motion_index(const Motions *motions, uint32_t call);

// Runs one motion. `tint` holds its base tint, if it has one, and is changed in place.
void motion_run(const Motions *motions, const Motion *motion, double time, Affine *frame,
                Tint *tint);
