// Where the nodes stand whose calls use their position. Bounds need that, and so it is found from
// the top down before they are found from the bottom up.
#pragma once

#include "core/base/graph.h"
#include "core/scene/motion/sweep.h"
#include "core/scene/table/table.h"

// Fills the sweeper's `positions`. A side is infinite where nothing better is known.
void positions_find(const Table *table, const Components *components, Sweeper *sweeper);
