// What each symbol, or each of cpfg's rows of symbols such as @Gs, tells the turtle to do.
#pragma once

#include "core/grammar/lsystem/lsystem.h"

// Each group is the work of one file, and starts with the action that ACT_GROUP names.
typedef enum {
    ACT_NOTHING,
    ACT_PREFIX,   // the next symbol says more
    ACT_LEFT_OUT, // cpfg would act on it
    ACT_PUSH,
    ACT_POP,

    ACT_MOVES,
    ACT_DRAW = ACT_MOVES,
    ACT_MOVE,
    ACT_DRAW_HALF,
    ACT_MOVE_HALF,
    ACT_DRAW_ASIDE, // these two make no corner of a polygon
    ACT_MOVE_ASIDE,
    ACT_GO_TO,

    ACT_TURNS,
    ACT_TURN_LEFT = ACT_TURNS, // three pairs, about z, x and y
    ACT_TURN_RIGHT,
    ACT_PITCH_UP,
    ACT_PITCH_DOWN,
    ACT_ROLL_RIGHT,
    ACT_ROLL_LEFT,
    ACT_TURN_AROUND,
    ACT_ROLL_OVER,
    ACT_WANDER,
    ACT_LEVEL,
    ACT_HEAD,
    ACT_SAG,
    ACT_UNTWIST,
    ACT_KEEP_TWIST,
    ACT_ELASTICITY,
    ACT_SET_ELASTICITY,
    ACT_MORE_ELASTIC,
    ACT_LESS_ELASTIC,

    ACT_PEN,
    ACT_THIN = ACT_PEN,
    ACT_WIDER,
    ACT_NARROWER,
    ACT_NEXT_COLOR,
    ACT_PREVIOUS_COLOR,
    ACT_TIMES_STEP, // four pairs
    ACT_OVER_STEP,
    ACT_TIMES_WIDTH,
    ACT_OVER_WIDTH,
    ACT_TIMES_ANGLE,
    ACT_OVER_ANGLE,
    ACT_TIMES_SCALE,
    ACT_OVER_SCALE,
    ACT_SET_SCALE,
    ACT_CALL,
    ACT_RETURN,
    ACT_CONTOUR,
    ACT_TANGENTS,
    ACT_FLARE,

    ACT_OUTLINES,
    ACT_OPEN = ACT_OUTLINES,
    ACT_CLOSE,
    ACT_MARK,
    ACT_START_SWEEP,
    ACT_KNOT,
    ACT_END_SWEEP,

    ACT_ORGANS,
    ACT_SPHERE = ACT_ORGANS,
    ACT_DISC,
    ACT_RING,
    ACT_FACING_DISC,
    ACT_FACING_RING,
    ACT_SURFACE,
    ACT_START_PATCH,
    ACT_PATCH_POINT,
    ACT_DRAW_PATCH,
} Action;

// The symbols that have come so far of a longer command.
typedef struct {
    char symbols[2];
} Prefix;

// Of the symbols that stand alone, or start a longer command.
void commands_fill(Notation notation, uint8_t actions[SYMBOLS]);
// The action of the next module, which may leave it in `prefix` in place of what was there.
Action commands_follow(Notation notation, const uint8_t actions[SYMBOLS], Prefix *prefix,
                       uint8_t symbol, bool has_arguments);
