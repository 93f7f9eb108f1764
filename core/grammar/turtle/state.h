// The turtle's state, which the files of this folder work on.
#pragma once

#include "core/grammar/lsystem/machine.h"
#include "core/grammar/sketch/sketch.h"
#include "core/grammar/turtle/style.h"

typedef enum { JOINT_FREE, JOINT_STRAIGHT, JOINT_BENT } Joint; // a stem ends here; a turn followed

// All that a module inherits from those before it, but for where the turtle is.
typedef struct {
    double step, width, angle, scale;
    double tip_width;   // in cpfg's models, of the stem that ends here
    double tangents[2]; // of a generalized cylinder's axis, in lengths of a span
    double flares[2];   // how fast its radius grows, into a knot and out of it; NAN for evenly
    double contour;     // 0 for a circle
    int color, thinned;
    Joint joint;
    Prefix prefix;
    bool tapers;
} Pen;

// A stem waits to be drawn until it is known how wide its tip is.
typedef struct {
    bool waits;
    Affine frame; // at its base
    double length, width;
    double tip; // the widest of what starts at its tip, or negative if nothing does
    Paint paint;
} Stem;

// A control point of a generalized cylinder.
typedef struct {
    Affine frame;
    Pen pen;
    uint32_t previous; // 1 + a knot, or 0
} Knot;

typedef struct {
    int type;       // 0 if none is open; see the manual's {(type)
    bool follows;   // each step makes a knot
    uint32_t last;  // 1 + a knot, or 0
    uint32_t floor; // the knots from here on are this branch's own
} Sweep;

// What a bracket saves.
typedef struct {
    Affine frame; // x is the turtle's right, y its heading and z its back; in the open rule
    Pen pen;
    Stem stem;  // that this branch has drawn last
    int holder; // the stance whose stem ends here, or -1
    Sweep sweep;
    double elasticities[MOST_TROPISMS];
    Vec3 last_right; // as the last step ended; zero where a roll since then is to be kept
} Stance;

typedef struct {
    uint32_t first; // corner
    bool marked;    // it has a dot, or will have
    int color;      // at its first corner
} Outline;

// The arrays are stb_ds's.
typedef struct {
    Machine *machine;
    const Style *style;
    Sketch *sketch; // NULL if it only walks
    double pixel;   // what a width of 1 is, in steps
    bool omits_joints;

    Stance *stack, *top;
    Outline *outlines;
    Vec3 *corners;
    Knot *knots;
    BicubicPatch *patches;
    double *scales; // of the callers of sub-L-systems

    int open_rules;
    const char *worldly; // what kept it from sharing a rule, for a message
} Turtle;

// A module, as the turtle takes it.
typedef struct {
    Module module;
    const double *arguments;
    double share; // of its full size, while it grows
} Order;

static inline double order_argument(Order order, int index, double otherwise) {
    return index < order.module.count ? order.arguments[index] : otherwise;
}

static inline Paint turtle_paint(const Turtle *turtle, int color) {
    const Style *style = turtle->style;
    ptrdiff_t index = MIN(color, arrlen(style->palette) - 1);
    return (Paint){style->palette[index],
                   index < arrlen(style->materials) ? style->materials[index] : 0};
}

static inline bool turtle_is_cpfg(const Turtle *turtle) {
    return turtle->machine->lsystem->notation == NOTATION_CPFG;
}

static inline uint32_t turtle_place(const Turtle *turtle, Order order) {
    return lsystem_place(turtle->machine->lsystem, order.module);
}

// For what depends on where a rule is called. Outgrows the machine inside one.
static inline bool turtle_needs_world(Turtle *turtle, const char *cause) {
    if (turtle->open_rules == 0)
        return true;
    turtle->worldly = cause;
    return machine_outgrow(turtle->machine, 0, "no rule can be shared with %s", cause);
}
