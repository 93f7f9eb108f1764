// Sorts the calls of large bodies into a hierarchy of groups, by position.
#pragma once

#include "core/scene/table/builder.h"

// Reorders a body's calls, and moves them under new group rows if there are more than `most`,
// which is from TABLE_FAN to TABLE_BODY_CALLS. boxes[i] holds everything below the body's call i,
// the bounds of rule nodes too. If `moved` is not NULL, moved[c] becomes the new index of call c;
// the motions still name the old ones.
void grouping_split(TableBuilder *builder, uint32_t body, const Box *boxes, uint32_t most,
                    uint32_t *moved);
