// The colour that a rule has when it is too small to open.
#pragma once

#include "core/scene/table/builder.h"

// Sets every row's `point_tint`, once the rows have bounds. `successors` is a RowMap's.
void point_tints_compute(TableBuilder *builder, const uint32_t *successors);
