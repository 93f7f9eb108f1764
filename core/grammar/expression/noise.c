#include "core/grammar/expression/noise.h"

#include <stddef.h>
#include <stdint.h>

#include "core/base/math/hash.h"

// Gradient noise is 0 at the points of its lattice, so those are kept off the round numbers.
static const double SHIFTS[3] = {0.3125, 0.5625, 0.6875};
// The lattice repeats where floats run out of whole numbers.
static const double PERIOD = 0x1p24;
static const double GAIN = 2.5;

// A stretch of one cell along one axis.
typedef struct {
    uint32_t cell;
    Interval within; // from 0 to 1
} Stretch;

static uint32_t cell_at(double whole) {
    return (uint32_t)(whole - PERIOD * floor(whole / PERIOD));
}

static Vec3 gradient(const Stretch at[3], int corner) {
    static const uint32_t STRIDES[3] = {0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
    uint32_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (at[i].cell + (uint32_t)(corner >> i & 1)) % (uint32_t)PERIOD * STRIDES[i];
    uint32_t hash = hash_mix(sum + 0x2545f491U);
    return (Vec3){(hash & 1023) / 511.5 - 1, (hash >> 10 & 1023) / 511.5 - 1,
                  (hash >> 20 & 1023) / 511.5 - 1};
}

static double fade(double x) {
    return x * x * x * (x * (6 * x - 15) + 10);
}

static Interval blend(Interval a, Interval b, Interval weight) {
    Interval lows = interval_scale(weight, b.low - a.low);
    Interval highs = interval_scale(weight, b.high - a.high);
    return (Interval){a.low + lows.low, a.high + highs.high};
}

static Interval in_cell(const Stretch at[3]) {
    Interval values[8];
    for (int corner = 0; corner < 8; corner++) {
        Vec3 slope = gradient(at, corner);
        values[corner] = interval_of(0);
        for (int i = 0; i < 3; i++) {
            Interval way = interval_add(at[i].within, interval_of(-(corner >> i & 1)));
            values[corner] = interval_add(values[corner], interval_scale(way, vec_get(slope, i)));
        }
    }
    for (size_t i = 0; i < 3; i++) {
        Interval weight = {fade(at[i].within.low), fade(at[i].within.high)};
        for (size_t k = 0; k < 4U >> i; k++)
            values[k] = blend(values[2 * k], values[2 * k + 1], weight);
    }
    return values[0];
}

// Plain gradient noise seldom leaves the middle third of its range. This spreads it, and rises.
static double spread(double plain) {
    return GAIN * plain / sqrt(1 + GAIN * plain * GAIN * plain);
}

double noise_at(double x, double y, double z) {
    Stretch at[3];
    for (int i = 0; i < 3; i++) {
        double place = vec_get((Vec3){x, y, z}, i) + SHIFTS[i];
        if (!isfinite(place))
            return NAN;
        at[i] = (Stretch){cell_at(floor(place)), interval_of(place - floor(place))};
    }
    return spread(in_cell(at).low);
}

Interval noise_within(Interval x, Interval y, Interval z) {
    const double rounding = 1e-12;
    Interval sides[3] = {x, y, z};
    for (int i = 0; i < 3; i++) {
        sides[i] = interval_add(sides[i], interval_of(SHIFTS[i]));
        if (!(sides[i].high - sides[i].low <= 1))
            return (Interval){-1, 1};
    }
    Interval all = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        Stretch at[3];
        for (int i = 0; i < 3; i++) {
            double whole = floor(corner >> i & 1 ? sides[i].high : sides[i].low);
            at[i] = (Stretch){cell_at(whole),
                              {greater(sides[i].low - whole, 0), lesser(sides[i].high - whole, 1)}};
        }
        all = interval_join(all, in_cell(at));
    }
    return (Interval){spread(all.low) - rounding, spread(all.high) + rounding};
}
