#include "core/grammar/twister.h"

enum { SHIFT = 397 };

void twister_seed(Twister *twister, uint32_t seed) {
    if (seed != twister->seed || twister->blocks > 1)
        twister->blocks = 0;
    twister->seed = seed;
    twister->next = 0;
}

static void next_block(Twister *twister) {
    uint32_t *words = twister->words;
    if (twister->blocks == 0) {
        words[0] = twister->seed;
        for (uint32_t i = 1; i < TWISTER_WORDS; i++)
            words[i] = 1812433253U * (words[i - 1] ^ words[i - 1] >> 30) + i;
    }
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        uint32_t after = i + 1 < TWISTER_WORDS ? i + 1 : 0;
        uint32_t far = i + SHIFT < TWISTER_WORDS ? i + SHIFT : i + SHIFT - TWISTER_WORDS;
        uint32_t joined = (words[i] & 0x80000000U) | (words[after] & 0x7fffffffU);
        words[i] = words[far] ^ joined >> 1 ^ (joined & 1) * 0x9908b0dfU;
    }
    twister->blocks++;
    twister->next = 0;
}

uint32_t twister_draw(Twister *twister) {
    if (twister->blocks == 0 || twister->next == TWISTER_WORDS)
        next_block(twister);
    uint32_t x = twister->words[twister->next++];
    x ^= x >> 11;
    x ^= x << 7 & 0x9d2c5680U;
    x ^= x << 15 & 0xefc60000U;
    return x ^ x >> 18;
}

double twister_fraction(Twister *twister) {
    return twister_draw(twister) / (double)UINT32_MAX;
}

uint32_t twister_up_to(Twister *twister, uint32_t max) {
    uint32_t mask = max ? UINT32_MAX >> __builtin_clz(max) : 0;
    for (;;) {
        uint32_t x = twister_draw(twister) & mask;
        if (x <= max)
            return x;
    }
}
