// Interval arithmetic. An interval that may hold a failure, such as a division by 0, is NaN.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "core/base/math/box.h"

typedef struct {
    double low, high;
} Interval;

#define INTERVAL_FAILED ((Interval){NAN, NAN})

static inline Interval interval_of(double x) {
    return (Interval){x, x};
}

static inline bool interval_failed(Interval x) {
    return isnan(x.low) || isnan(x.high);
}

static inline double interval_size(Interval x) {
    return greater(-x.low, x.high);
}

static inline Interval interval_join(Interval x, Interval y) {
    return (Interval){lesser(x.low, y.low), greater(x.high, y.high)};
}

static inline Interval interval_add(Interval x, Interval y) {
    return (Interval){x.low + y.low, x.high + y.high};
}

// An infinite end stands for a number of any size, so 0 times it is 0.
static inline double interval_end_product(double x, double y) {
    return x == 0 || y == 0 ? 0 : x * y;
}

static inline Interval interval_scale(Interval x, double k) {
    double a = interval_end_product(x.low, k);
    double b = interval_end_product(x.high, k);
    return k < 0 ? (Interval){b, a} : (Interval){a, b};
}

static inline Interval interval_multiply(Interval x, Interval y) {
    Interval a = interval_scale(x, y.low);
    Interval b = interval_scale(x, y.high);
    return (Interval){lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline Interval interval_within(Interval x, double size) {
    return (Interval){greater(-size, x.low), lesser(size, x.high)};
}
