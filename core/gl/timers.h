// Named spans on the GPU's clock, summed by name.
#pragma once

#include <glad/gl.h>

#include "core/engine/stats.h"

typedef struct {
    GLuint *queries;    // stb_ds array; two for each span
    const char **names; // stb_ds array; the spans that are not summed yet
    PassTime *totals;   // stb_ds array
} Timers;

// `name` must outlive the timers. Spans do not nest.
void timers_start(Timers *timers, const char *name);
void timers_stop(Timers *timers);

// Waits for the GPU, hands out up to `room` totals and starts afresh. Returns how many.
int timers_collect(Timers *timers, PassTime *times, int room);
void timers_finish(Timers *timers);
