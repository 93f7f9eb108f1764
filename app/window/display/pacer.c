#include "app/window/display/pacer.h"

#include <math.h>
#include <string.h>

static const double SCALES[PACER_LEVELS] = {1, 0.75, 0.5625, 0.4375, 0.3125, 0.25};

static const double HEADROOM = 1.1;         // on the recent costs
static const double WAKING_SECONDS = 0.001; // how late a sleep may end
static const double DRIFT_SECONDS = 0.0001; // how much faster than its label a display may run
static const double SHARE_TO_RISE = 0.7;    // of the period, so that the level does not flap
enum { FRAMES_TO_FALL = 3, FRAMES_TO_RISE = 2 * PACER_HISTORY };

Pacer pacer_create(double fps, bool adapts) {
    return (Pacer){.period = 1 / fps, .adapts = adapts};
}

// The second highest of the recent costs: one stall is forgotten at once, but a rise is believed on
// its second frame.
static double recent_peak(const Pacer *pacer) {
    double highest = 0;
    double second = 0;
    for (int i = 0; i < pacer->cost_count; i++) {
        second = fmax(second, fmin(highest, pacer->costs[i]));
        highest = fmax(highest, pacer->costs[i]);
    }
    return pacer->cost_count > 2 ? second : highest;
}

double pacer_predict(const Pacer *pacer) {
    return pacer->cost_count > 0 ? HEADROOM * recent_peak(pacer) + WAKING_SECONDS : pacer->period;
}

double pacer_scale(const Pacer *pacer) {
    return SCALES[pacer->level];
}

double pacer_plan(Pacer *pacer, double now) {
    double cost = fmin(pacer_predict(pacer), pacer->period);
    if (pacer->deadline < now) {
        pacer->deadline = now + pacer->period;
        return now;
    }
    return fmax(now, pacer->deadline - cost);
}

// Cost follows the number of pixels.
static double cost_ratio(const Pacer *pacer, int level) {
    return pow(SCALES[level] / SCALES[pacer->level], 2);
}

static int best_level(const Pacer *pacer) {
    int level = pacer->level;
    if (level > 0 && pacer->frames_at_level >= FRAMES_TO_RISE &&
        recent_peak(pacer) * cost_ratio(pacer, level - 1) < SHARE_TO_RISE * pacer->period)
        return level - 1;
    if (pacer->frames_at_level < FRAMES_TO_FALL)
        return level;
    double least = INFINITY;
    for (int i = 0; i < FRAMES_TO_FALL; i++)
        least = fmin(least, pacer->costs[i]);
    while (level + 1 < PACER_LEVELS && HEADROOM * least * cost_ratio(pacer, level) > pacer->period)
        level++;
    return level;
}

void pacer_record(Pacer *pacer, double cpu, double gpu) {
    memmove(pacer->costs + 1, pacer->costs, sizeof pacer->costs - sizeof *pacer->costs);
    pacer->costs[0] = fmax(cpu, gpu);
    pacer->cost_count += pacer->cost_count < PACER_HISTORY;
    pacer->frames_at_level += pacer->frames_at_level < FRAMES_TO_RISE;

    int level = pacer->adapts ? best_level(pacer) : 0;
    if (level == pacer->level)
        return;
    for (int i = 0; i < pacer->cost_count; i++)
        pacer->costs[i] *= cost_ratio(pacer, level);
    pacer->level = level;
    pacer->frames_at_level = 0;
}

bool pacer_present(Pacer *pacer, double ready, double shown) {
    bool missed = ready > pacer->deadline;
    // A swap that waits for the display gives its phase. One that does not leaves ours as it was.
    pacer->deadline = fmax(shown, pacer->deadline - DRIFT_SECONDS) + pacer->period;
    return missed;
}
