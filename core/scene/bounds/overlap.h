// Finds rules that pile their objects up. Calls that branch without shrinking soon put more objects
// in one place than any picture can visit, and none of them hides the others.
#pragma once

#include "core/scene/table/builder.h"

enum { MOST_OVERLAP = 2000000 };

// The first row whose objects, each taken as a cube of its length, fill the cube around the row
// more than MOST_OVERLAP times; or NO_ROW. The table has its bounds.
uint32_t overlap_find(const Table *table);
