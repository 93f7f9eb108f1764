// Sorts the calls of large bodies into a bounding volume hierarchy of group rows, eight to a node.
// A call's box holds everything below it, the bounds of rule nodes too.
#pragma once

#include "core/scene/table/builder.h"

// Splits one body down to TABLE_FAN calls. It has no motions, and boxes[i] is that of its call i.
void bvh_split(TableBuilder *builder, uint32_t body, const Box *boxes);
// Splits every body down to TABLE_BODY_CALLS. There is a box for each call of the table.
void bvh_split_all(TableBuilder *builder, const Box *boxes);
