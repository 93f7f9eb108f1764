// A plant: an L-system with its turtle's style. It is grown into the rules of a grammar.
#pragma once

#include "core/grammar/sketch/sketch.h"
#include "core/grammar/turtle/style.h"

// How the rules are made.
typedef enum {
    METHOD_SHARED,   // depth first; equal modules share a rule
    METHOD_VARIANTS, // the same, with choices among so many variants of each module
    METHOD_STREAMED, // depth first; each object is a call of the top level
    METHOD_WRITTEN,  // step by step, with the whole word at hand; see fold.h if that is long
} Method;

// An object that stands beside the plant.
typedef struct {
    Primitive primitive;
    Affine matrix;
    double widths[2]; // of a tube's ends, in those of the unit cube
    Paint paint;
} Prop;

// It is counted with g_rc_box_acquire(), and never changes once it has been grown.
struct Plant {
    LSystem lsystem;
    Style style;
    Prop *props; // an stb_ds array
    PlantLimits limits;
    double full_steps; // the last of them may be a part of one

    // What its first growing found, and its earlier stages keep to.
    Method method;
    bool omits_joints;
    double pixel, unit; // in steps
};

// The grammar owns it. NULL limits are the defaults.
Plant *plant_create(Grammar *grammar, Notation notation, const PlantLimits *limits);
// Only Houdini's may have a fraction. The error has no place.
bool plant_set_steps(Plant *plant, double steps, Error *err);
// With all but the rules, for the same plant after so many steps.
Grammar *plant_copy_grammar(const Grammar *grown, double steps);
