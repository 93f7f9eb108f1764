// Calls that change with time or from node to node, as lists of the grammar's operators. motion.c
// runs them in doubles and sweep.c on intervals. On the GPU, shaders/animate.comp runs a motion
// once a frame, unless it varies: then every pass that makes a node runs the code of varied_code.c.
//
// A run has a `matrix` that starts as the motion's `before`, a `tint` that starts as its
// `base_tint`, a `saved` matrix and a count `n` that starts at 1. After the last step, the call's
// matrix is matrix * matrices[after]. It may be singular, as when a scale passes through 0.
#pragma once

#include "core/base/math/box.h"
#include "core/grammar/grammar.h"
#include "core/scene/table/tint.h"

enum { MOTION_LOOPS = 4, MOTION_BLENDS = 256 };

#define MOTION_OWN_DRAW UINT32_MAX

// The shader gets an operator's own kind, so the others are numbered after those.
typedef enum {
    MOTION_OPERATOR,          // the grammar's operators[index]; one for colour acts n times
    MOTION_MATRIX = OP_KINDS, // matrix = matrix * matrices[index]
    MOTION_BEGIN,             // saved = matrix, matrix = identity, n = repetitions[index]
    MOTION_REPEAT,            // matrix = saved * matrix^n, n = 1. Loops do not nest
    MOTION_KINDS,
} MotionKind;

typedef struct {
    MotionKind kind;
    uint32_t index;
    const Grammar *grammar; // that has the operator
} MotionStep;

typedef struct {
    Affine before;
    uint32_t call;                   // the table's call whose matrix it rewrites
    uint32_t first_step, step_count; // shared by the calls of one statement
    uint32_t after;                  // into `matrices`, whose first is the identity
    // Into the table's tints; TINT_NONE if the colour does not move. Otherwise the result goes to
    // the entry that the call names, which is that call's alone.
    uint32_t base_tint;
    uint32_t repetitions[MOTION_LOOPS];
    const Grammar *grammar; // borrowed
    CallSite site;          // if it varies, that of one node
    // Of a call that is `located`: its caller's centre in the frame of its row, which may be a
    // group, and a box that holds those of all its nodes in its own file's world.
    Vec3 center;
    Box positions;
    Affine own_world; // from the scene's

    bool jumps;     // the least rounding of a position may change it by a whole step
    uint32_t pool;  // as in a Tint
    uint32_t drawn; // the entry of the pool that all nodes draw, or MOTION_OWN_DRAW
    // Each node has its own `rand` or position. The steps then leave the colour alone, and that of
    // a node comes straight from the statement.
    bool varies;
} Motion;

typedef struct {
    Motion *records; // by ascending call
    MotionStep *steps;
    Affine *matrices;
    uint32_t record_count, step_count, matrix_count;
    bool fades;   // some motion changes an alpha
    bool timed;   // some motion uses t
    bool located; // some call is
    bool drifts;  // such a call lies below one that moves its position
} Motions;

// Which record is the motion of a call that moves.
uint32_t motion_index(const Motions *motions, uint32_t call);

static inline const Statement *motion_statement(const Motion *motion) {
    return &motion->grammar->statements[motion->site.statement];
}

// Runs one motion. `tint` holds its base tint, if it has one, and is changed in place.
void motion_run(const Motions *motions, const Motion *motion, const ExprInput *input,
                Affine *matrix, Tint *tint);

// Whether it varies, and scales by `rand` and by no position.
bool motion_has_random_size(const Motion *motion);

// How many of a statement's first loops have matrices that use none of the USES_ flags `moving`.
uint32_t statement_still_loops(const Grammar *grammar, const Statement *call, uint32_t moving);
