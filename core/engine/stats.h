// What an engine with a store of nodes reports of one frame.
#pragma once

#include <stdint.h>

enum { TREE_MIN_SLOTS = 1024, TREE_MAX_TIMERS = 32 };
enum { TREE_SHELVES = 5 }; // the map, the three history buffers and the pool, in that order

typedef struct {
    const char *name;
    double ms; // of all its runs
} PassTime;

typedef struct {
    uint32_t slots;
    uint32_t nodes;    // stored at the end of a live frame; the most at once in a settled one
    uint64_t children; // made, points included
    uint64_t dropped;  // nodes that lost every collision, or found a list full
    uint64_t pending;  // visible nodes that are new or lost; 0 when a live frame is complete
    uint32_t rounds;
    uint32_t dispatches;
    uint32_t waits;      // of the CPU for this frame's work, before its picture was complete
    uint64_t collisions; // times that a node's key met another in a slot
    uint32_t held[TREE_SHELVES]; // nodes
    uint32_t traced; // pixels of a live frame whose rays were followed, as the tree was not ready
    uint64_t gpu_bytes; // of all the buffers that the renderer holds
    double nearest; // distance of the nearest surface in the picture; +infinity if there is none
    PassTime passes[TREE_MAX_TIMERS]; // only if timing was asked for
    int pass_count;
} TreeStats;
