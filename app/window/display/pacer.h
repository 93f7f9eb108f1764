// When to start a frame, and at what resolution. All times are in seconds.
//
// A frame that starts as late as is safe shows the freshest input. Its cost is predicted from the
// frames before it, and when that cost is more than the period, the resolution steps down.
#pragma once

#include <stdbool.h>

enum { PACER_HISTORY = 16, PACER_LEVELS = 6 };

typedef struct {
    double period;
    bool adapts; // may lower the resolution

    double costs[PACER_HISTORY]; // the newest first, as they would be at the present level
    int cost_count;
    int level, frames_at_level; // level 0 is the full resolution
    double deadline;            // of the next frame
} Pacer;

Pacer pacer_create(double fps, bool adapts);

double pacer_predict(const Pacer *pacer); // what the next frame will cost at most, most likely
double pacer_scale(const Pacer *pacer);   // of each side of the picture, up to 1

// When to read the input and start the next frame; never before `now`. After a pause it starts the
// deadlines afresh.
double pacer_plan(Pacer *pacer, double now);
// Records a frame drawn at pacer_scale(): its time on the CPU and on the GPU, which overlap.
void pacer_record(Pacer *pacer, double cpu, double gpu);
// `ready` is when the frame was complete, and `shown` when the swap returned. Returns whether the
// frame missed its deadline, and sets the next one.
bool pacer_present(Pacer *pacer, double ready, double shown);
