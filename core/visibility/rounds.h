// The steps that live and settled frames are made of. Each pass is sized by the one before it, so
// none of them waits for the GPU.
#pragma once

#include "core/visibility/store.h"

// Draws the nodes that are listed for the first rounds, and grows the tree by two levels. What is
// left to do are the parents of ROUND_LAST.
void rounds_draw(const Store *store);

// Makes the children of a round's parents. It draws those that are solids, stores the others that
// are visible, and draws their points. What is left are the parents of the next round.
void rounds_grow(const Store *store, uint32_t round);

// Gives each pixel that has been drawn its surface.
void rounds_resolve(const Store *store);
void rounds_release(const Store *store); // the same, after which no pixel needs its node
