// What an engine with a store of nodes reports of one frame.
#pragma once

#include <stdint.h>

enum { TREE_MIN_SLOTS = 1024, TREE_MAX_TIMERS = 32 };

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
    double nearest; // distance of the nearest surface in the picture; +infinity if there is none
    PassTime passes[TREE_MAX_TIMERS]; // only if timing was asked for
    int pass_count;
} TreeStats;
