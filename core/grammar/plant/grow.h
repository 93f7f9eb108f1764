// Grows the plant of a grammar into that grammar's rules, by the best method that its size allows.
#pragma once

#include "core/grammar/plant/drawing.h"

// For a grammar that has just been read.
bool plant_grow(Grammar *grammar, Error *err);

// The same plant after fewer steps, in the same units and with the same choices.
Grammar *plant_stage(const Grammar *grown, double steps, Error *err);
// The objects of a grammar with an `overflow`.
bool plant_each_part(const Grammar *grown, PartVisitor *visit, void *context, Error *err);
