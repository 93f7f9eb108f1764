// Random orders of a pixel's samples that keep every run of 2^n of them together, as in Burley,
// "Practical Hash-based Owen Scrambling" (2020).
#pragma once

#include <stdint.h>

static inline uint32_t reverse_bits(uint32_t x) {
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    return __builtin_bswap32((x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU));
}

// Each bit is flipped or not by the seed and the bits below it.
static inline uint32_t scramble_upward(uint32_t x, uint32_t seed) {
    x ^= x * 0x3d20adeaU;
    x = (x + seed) * (seed >> 16 | 1);
    x ^= x * 0x05526c56U;
    return x ^ x * 0x53a22864U;
}

// `reversed` is a sample's number with its bits in reverse. Orders with other seeds are unrelated.
static inline uint32_t shuffled_sample(uint32_t reversed, uint32_t seed) {
    return reverse_bits(scramble_upward(reversed, seed));
}
