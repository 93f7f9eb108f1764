// The timing of the window's frames, as Chrome trace JSON.
#pragma once

#include "core/base/files/output.h"
#include "core/render/renderer.h"

// Times are on the clock of clock_seconds(), and durations are in seconds.
typedef struct {
    const char *kind; // "live", "restore", "refine" or "redraw"
    double start, drawn, submitted, ready, shown;
    double gpu_start, gpu_seconds;
    double predicted, deadline; // a live frame's
    bool missed;
    int width, height;
    uint32_t level;
} FrameTiming;

// Zeroed, it records nothing.
typedef struct {
    Output output;
    double origin;
} TraceWriter;

bool trace_writer_open(TraceWriter *trace_writer, const char *path, double now, Error *err);
void trace_writer_frame(TraceWriter *trace_writer, const FrameTiming *timing,
                        const TreeStats *stats);
bool trace_writer_close(TraceWriter *trace_writer, Error *err); // only now does the file appear
