// Divides boxes among the children of one node, by the surface area heuristic.
#pragma once

#include "core/path/tree/node.h"

typedef struct {
    Float4 low, high;
} Bounds;

typedef struct {
    Bounds bounds;
    uint32_t index; // the caller's
} BoxedItem;

typedef struct {
    BoxedItem *items;
    uint32_t count;
    Bounds bounds;
} ItemRange;

typedef struct {
    ItemRange parts[NODE_FAN];
    int count;
    uint8_t far_to_near[8][NODE_FAN]; // for each octant, whose bits are the negative axes
} Split;

static inline float bounds_area(Bounds bounds) {
    Float4 side = bounds.high - bounds.low;
    return side[0] * side[1] + side[1] * side[2] + side[2] * side[0];
}

ItemRange item_range_of(BoxedItem *items, uint32_t count);

// Reorders the items. With `evenly`, each cut is a half, which bounds the depth of a tree.
Split split_range(ItemRange range, bool evenly);
