#include "core/grammar/lsystem/chance.h"

#include <math.h>
#include <stdlib.h>

enum { RAND48_LOW = 0x330e };

Chance chance_of_cpfg(void) {
    return (Chance){.numbers = {RAND48_LOW}, .has_spare = true};
}

uint32_t chance_hash(uint32_t hash, uint32_t more) {
    uint64_t x = ((uint64_t)hash << 32 | more) + UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(x >> 32);
}

static void start_stream(unsigned short state[3], uint32_t seed) {
    state[0] = RAND48_LOW;
    state[1] = (unsigned short)seed;
    state[2] = (unsigned short)(seed >> 16);
}

void chance_scramble(Chance *chance, uint32_t hash) {
    start_stream(chance->choices, chance_hash(hash, 0));
    start_stream(chance->numbers, chance_hash(hash, 1));
    chance->has_spare = chance->has_choice = false;
}

void chance_seed(Chance *chance, uint32_t seed) {
    seed = chance->salt ? chance_hash(chance->salt, seed) : seed;
    start_stream(chance->numbers, seed);
    if (chance->twister)
        twister_seed(chance->twister, seed);
    chance->has_spare = false;
    chance->draws++;
}

static double draw(Chance *chance, unsigned short state[3]) {
    chance->draws++;
    return chance->twister ? twister_fraction(chance->twister) : erand48(state);
}

double chance_choice(Chance *chance) {
    if (!chance->has_choice)
        return draw(chance, chance->choices);
    chance->has_choice = false;
    chance->draws++;
    return chance->choice;
}

void chance_draw_ahead(Chance *chance) {
    chance->choice = draw(chance, chance->choices);
    chance->has_choice = true;
}

double chance_uniform(Chance *chance) {
    return draw(chance, chance->numbers);
}

// Marsaglia's polar method.
double chance_normal(Chance *chance) {
    chance->draws++;
    chance->has_spare = !chance->has_spare;
    if (!chance->has_spare)
        return chance->spare;
    for (;;) {
        double u = 2 * chance_uniform(chance) - 1;
        double v = 2 * chance_uniform(chance) - 1;
        double square = u * u + v * v;
        if (square > 0 && square < 1) {
            double factor = sqrt(-2 * log(square) / square);
            chance->spare = u * factor;
            return v * factor;
        }
    }
}

// Cheng's algorithm BA.
double chance_beta(Chance *chance, double alpha, double beta) {
    double sum = alpha + beta, least = fmin(alpha, beta);
    double spread = least <= 1 ? 1 / least : sqrt((sum - 2) / (2 * alpha * beta - sum));
    for (;;) {
        double u = chance_uniform(chance);
        double v = fmax(-600, fmin(spread * log(u / (1 - u)), 600));
        double w = alpha * exp(v);
        if (sum * log(sum / (beta + w)) + (alpha + 1 / spread) * v - log(4) >=
            log(u * u * chance_uniform(chance)))
            return w / (beta + w);
    }
}
