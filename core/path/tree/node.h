// The nodes that a ray is tested against, each with up to eight children side by side.
#pragma once

#include <stddef.h>

#include "core/path/tree/float4.h"

enum { NODE_FAN = 8 };

// A child is one word: its kind in the low bits, and an index above them.
typedef enum {
    CHILD_ALIGNED,  // the index is a place in the pool
    CHILD_ORIENTED, // the same
    CHILD_LINK,     // something with a frame of its own, which the tree's owner numbers
    // Then come shapes in the cube from -1 to 1. The index is NODE_FAN times the place of the
    // oriented node that holds the shape, plus its lane.
    CHILD_BOX,
    CHILD_SPHERE,
    CHILD_TUBE,
    CHILD_TRIANGLE, // where z is 0, and x + y at most 0
    // No node has these two, but a ray may wait for them.
    CHILD_POINT,
    CHILD_END,
} ChildKind;

enum { CHILD_KIND_BITS = 4, CHILD_KIND_MASK = 15 };
#define NO_CHILD UINT32_MAX

static inline uint32_t child_of(ChildKind kind, uint32_t index) {
    return index << CHILD_KIND_BITS | kind;
}

// A node has an order for each octant of directions. It lists the lanes from far to near, in three
// bits each. Above those are the number of lanes less 1, and a bit for each kind of child.
enum { ORDER_COUNT_SHIFT = 24, ORDER_KINDS_SHIFT = 27 - CHILD_BOX };

static inline int order_count(uint32_t order) {
    return (int)(order >> ORDER_COUNT_SHIFT & 7) + 1;
}

static inline uint32_t order_shape_bit(ChildKind shape) {
    return 1U << (ORDER_KINDS_SHIFT + shape);
}

// Boxes along the frame's axes. An empty lane has negative sides.
typedef struct {
    _Alignas(64) uint32_t orders[8];
    uint32_t children[NODE_FAN];
    float centre[3][NODE_FAN], half[3][NODE_FAN];
} AlignedNode;

// Cubes that are turned and stretched in any way. An empty lane's is nowhere.
typedef struct {
    _Alignas(64) uint32_t orders[8];
    uint32_t children[NODE_FAN];
    float inward[3][4][NODE_FAN]; // the rows of the matrix from the frame to the cube
    float taper[NODE_FAN];        // of a tube
    uint32_t calls[NODE_FAN];     // that made each shape
} OrientedNode;

static inline Affine node_inward(const OrientedNode *node, uint32_t lane) {
    Vec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] =
            (Vec3){node->inward[0][i][lane], node->inward[1][i][lane], node->inward[2][i][lane]};
    return (Affine){{columns[0], columns[1], columns[2]}, columns[3]};
}

// Zeroed, it is empty. An oriented node takes two places.
typedef struct {
    AlignedNode *places;
    size_t count, room;
} NodePool;

_Static_assert(sizeof(OrientedNode) == 2 * sizeof(AlignedNode), "the places of a NodePool");

static inline OrientedNode *pool_oriented(const NodePool *pool, uint32_t place) {
    return (OrientedNode *)&pool->places[place];
}
