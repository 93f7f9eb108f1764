// A hash of 32 bits that GLSL can do too.
#pragma once

#include <stdint.h>

static inline uint32_t hash_mix(uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}
