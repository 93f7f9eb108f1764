#include "app/window/display/timeline.h"

#include <jansson.h>
#include <string.h>

enum { TRACK_CPU = 1, TRACK_GPU, TRACK_PASSES, TRACK_DISPLAY };

// Takes over `more`, the members that this kind of event has besides.
static void put_event(Trace *trace, const char *phase, const char *name, int track, double time,
                      json_t *more) {
    json_t *event = json_pack("{ss ss si si sf}", "ph", phase, "name", name, "pid", 1, "tid", track,
                              "ts", round(1e6 * (time - trace->origin)));
    json_object_update_new(event, more);
    (void)fputs(",\n", trace->output.stream);
    json_dumpf(event, trace->output.stream, JSON_COMPACT | JSON_REAL_PRECISION(13));
    json_decref(event);
}

static void put_span(Trace *trace, const char *name, int track, double start, double end,
                     json_t *details) {
    // Both ends are rounded alike, so that spans that touch do not overlap.
    double length = round(1e6 * (end - trace->origin)) - round(1e6 * (start - trace->origin));
    put_event(trace, "X", name, track, start,
              json_pack("{sf so*}", "dur", length, "args", details));
}

bool trace_open(Trace *trace, const char *path, double now, Error *err) {
    static const char *const TRACKS[] = {"CPU", "GPU", "GPU passes, summed", "display"};
    trace->origin = now;
    if (!output_open(&trace->output, path, err))
        return false;
    (void)fputs(
        "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"thicket\"}}",
        trace->output.stream);
    for (int track = TRACK_CPU; track <= TRACK_DISPLAY; track++)
        put_event(trace, "M", "thread_name", track, now,
                  json_pack("{s{ss}}", "args", "name", TRACKS[track - TRACK_CPU]));
    return true;
}

// A pass runs once in each round, and only its total is known, so they are laid end to end.
static void put_passes(Trace *trace, double start, const TreeStats *stats) {
    for (int i = 0; i < stats->pass_count; i++) {
        double end = start + stats->passes[i].ms / 1000;
        put_span(trace, stats->passes[i].name, TRACK_PASSES, start, end, NULL);
        start = end;
    }
}

void trace_frame(Trace *trace, const FrameTiming *timing, const TreeStats *stats) {
    if (!trace->output.stream)
        return;
    json_t *details = json_pack("{si si si si sf}", "width", timing->width, "height",
                                timing->height, "level", (int)timing->level, "nodes",
                                (int)stats->nodes, "predicted_ms", 1000 * timing->predicted);
    put_span(trace, timing->kind, TRACK_CPU, timing->start, timing->shown, details);
    put_span(trace, "update", TRACK_CPU, timing->start, timing->drawn, NULL);
    put_span(trace, "present", TRACK_CPU, timing->drawn, timing->submitted, NULL);
    put_span(trace, "wait for GPU", TRACK_CPU, timing->submitted, timing->ready, NULL);
    put_span(trace, "swap", TRACK_CPU, timing->ready, timing->shown, NULL);
    put_span(trace, "frame", TRACK_GPU, timing->gpu_start, timing->gpu_start + timing->gpu_seconds,
             NULL);
    if (strcmp(timing->kind, "live") != 0)
        return;
    put_passes(trace, timing->gpu_start, stats);
    put_event(trace, "i", "deadline", TRACK_DISPLAY, timing->deadline, json_pack("{ss}", "s", "t"));
    if (timing->missed)
        put_event(trace, "i", "missed", TRACK_DISPLAY, timing->ready, json_pack("{ss}", "s", "t"));
}

bool trace_close(Trace *trace, Error *err) {
    if (!trace->output.stream)
        return true;
    (void)fputs("\n]}\n", trace->output.stream);
    return output_commit(&trace->output, err);
}
