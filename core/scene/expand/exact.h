// The exact route: every object of a derivation, grouped by position.
#pragma once

#include "core/scene/expand/expand.h"
#include "core/scene/table/builder.h"

typedef struct {
    DeriveResult derived;
    Box bounds;       // of what is drawn
    uint64_t too_far; // objects left out for lying beyond SHAPE_MAX_COORDINATE
} ExactResult;

// Fills an empty builder, which is only a part of the scene if the derivation ran over its budget.
// The callbacks of `desc` are not used. With `undrawn` the objects are measured, but not kept.
bool exact_build(const Grammar *grammar, const DeriveDesc *desc, bool undrawn,
                 TableBuilder *builder, ExactResult *result, Error *err);
