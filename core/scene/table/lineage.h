// The hashes that pass down the tree. shaders/lib/lineage.glsl does the same on the GPU.
//
// A node's seed decides its random choices. It follows the derivation alone, so a scene keeps its
// structure however its calls are grouped. A node's id tells it from every other node, grouping
// nodes included.
#pragma once

#include <stdint.h>

enum { LINEAGE_POOL_SIZE = 1024 };

static inline uint32_t lineage_mix(uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

// For a call of any row but a group. A group has its caller's seed.
static inline uint32_t lineage_seed(uint32_t caller_seed, uint32_t ordinal) {
    return lineage_mix(caller_seed + (ordinal + 1) * 0x9e3779b9U);
}

// `call` is an index into the table's calls.
static inline uint32_t lineage_id(uint32_t caller_id, uint32_t call) {
    return lineage_mix(caller_id + (call + 1) * 0x85ebca6bU);
}

// A node runs the first body of its row whose threshold is at least this.
static inline uint32_t lineage_draw(uint32_t seed) {
    return lineage_mix(seed ^ 0x68e31da4U);
}

static inline uint32_t lineage_pool_index(uint32_t seed) {
    return lineage_mix(seed ^ 0xb5297a4dU) % LINEAGE_POOL_SIZE;
}
