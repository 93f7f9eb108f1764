// The nested boxes around a body's solids. shaders/tree/tier.glsl says what they are for.
#pragma once

#include "core/scene/table/table.h"
#include "shaders/layout.h"

// False if no tier would be much smaller than its node, as in a sponge or a table with no rules.
bool tiers_pay(const Table *table);

// Writes one for each of the body's calls, whose records these are.
void tiers_of_body(const Table *table, const TableRow *row, const TableBody *body,
                   const CallRecord *records, TierRecord *tiers);
