// The row of a `mesh`: triangles from the frame before the latest call with braces to its own.
#pragma once

#include "core/scene/compile/state_key.h"
#include "core/scene/table/builder.h"

// Adds them to the open body. Fails where an expression does. If fixed triangles cannot show what
// the file says, it adds them all the same, and fills `undrawable`.
bool mesh_walls_add(const KeySpace *keys, const StateKey *mesh, TableBuilder *builder,
                    Error *undrawable, Error *err);
