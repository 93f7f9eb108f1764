// Compiles the statements that use t, or each node's own `rand` or position, into the table's
// motions.
#pragma once

#include "core/scene/call/site.h"
#include "core/scene/table/builder.h"

typedef struct {
    uint32_t first_step, step_count;
    uint32_t folded;              // how many of the statement's first loops are in `before`
    uint32_t loops[MOTION_LOOPS]; // which loop each of a motion's repetitions belongs to
    uint32_t loop_count;
    bool recolors, varies, jumps;
} Program;

// Start with the first three members set and the rest zeroed.
typedef struct {
    const Grammar *grammar;
    TableBuilder *builder;
    double time;
    struct {
        uint64_t key; // twice a statement, and 1 if its calls vary
        Program value;
    } * programs;
} MotionCompiler;

// Gives a motion to the call that is added to the builder next. `after` follows the site's own
// matrix, and `still` is the part of its tint that stays. A colour that moves gets a tint of its
// own, unless the call varies. `drawn` is as in Motion. Fails where `rand` gives an operand no
// bound at `time`.
bool motion_compiler_add(MotionCompiler *motion_compiler, CallSite site, const Affine *after,
                         const Tint *still, uint32_t drawn, TableCall *call, Error *err);
void motion_compiler_finish(MotionCompiler *motion_compiler);
