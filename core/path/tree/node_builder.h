// Builds a tree of nodes over any things that have boxes.
#pragma once

#include "core/path/tree/split.h"

// One of those things.
typedef struct {
    ChildKind kind; // a link or a shape
    uint32_t index; // a link's own, or the call that made a shape
    float taper;
    bool turned; // `cube` is worth its cost; otherwise the item's box will do. True for a shape
    Affine cube; // from the cube -1 to 1 to the frame of the boxes
} Leaf;

Leaf leaf_of_link(uint32_t link, Affine cube);

typedef struct {
    NodePool *pool;
    Vec3 stretch; // from the frame of the boxes, where areas are true, to that of the nodes
    Leaf (*describe)(void *context, uint32_t index); // called once for each item
    void *context;
} NodeBuilder;

// Returns the top node as a child, or NO_CHILD if there are no items. It reorders them.
uint32_t nodes_build(const NodeBuilder *builder, BoxedItem *items, uint32_t count);

// The box is rounded outward.
BoxedItem boxed_item_of(Box box, uint32_t index);

void node_pool_finish(NodePool *pool);
