// What the engines must know of the calls that use their position.
#pragma once

#include "core/scene/table/table.h"

// Sets `never_point` of the rules above a colour or a scale that depends on position, since a point
// would show only its mean. Sets `drifts` of the motions.
void fields_mark(Table *table);
