// The shadows of what lies beyond a map's reach. Such a caster may be at any distance, as a roof is
// from the bottom of a dive, but its shadow is soft, so a few rays find it.
#pragma once

#include "core/gpu/shadows/plan.h"

typedef struct {
    const Table *table;
    const ViewRoots *roots; // the eye's
    const Shot *shot;
    KeyLight key;
} Surroundings;

// Sets the `beyond` of the plan's map of this number.
void beyond_find(const Surroundings *around, int number, LightView *view);

// Sets the shares of the key light and of the sky that reach the eye.
void beyond_find_at_eye(const Surroundings *around, ShadingBlock *block);
