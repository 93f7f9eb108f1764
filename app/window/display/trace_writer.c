#include "app/window/display/trace_writer.h"

#include <jansson.h>
#include <string.h>

enum { TRACK_CPU = 1, TRACK_GPU, TRACK_PASSES, TRACK_DISPLAY };

// Takes over `more`, the members that this kind of event has besides.
static void put_event(TraceWriter *trace_writer, const char *phase, const char *name, int track,
                      double time, json_t *more) {
    json_t *event = json_pack("{ss ss si si sf}", "ph", phase, "name", name, "pid", 1, "tid", track,
                              "ts", round(1e6 * (time - trace_writer->origin)));
    json_object_update_new(event, more);
    (void)fputs(",\n", trace_writer->output.stream);
    json_dumpf(event, trace_writer->output.stream, JSON_COMPACT | JSON_REAL_PRECISION(13));
    json_decref(event);
}

static void put_span(TraceWriter *trace_writer, const char *name, int track, double start,
                     double end, json_t *details) {
    // Both ends are rounded alike, so that spans that touch do not overlap.
    double length =
        round(1e6 * (end - trace_writer->origin)) - round(1e6 * (start - trace_writer->origin));
    put_event(trace_writer, "X", name, track, start,
              json_pack("{sf so*}", "dur", length, "args", details));
}

bool trace_writer_open(TraceWriter *trace_writer, const char *path, double now, Error *err) {
    static const char *const TRACKS[] = {"CPU", "GPU", "GPU passes, summed", "display"};
    trace_writer->origin = now;
    if (!output_open(&trace_writer->output, path, err))
        return false;
    (void)fputs(
        "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"thicket\"}}",
        trace_writer->output.stream);
    for (int track = TRACK_CPU; track <= TRACK_DISPLAY; track++)
        put_event(trace_writer, "M", "thread_name", track, now,
                  json_pack("{s{ss}}", "args", "name", TRACKS[track - TRACK_CPU]));
    return true;
}

// A pass runs once in each round, and only its total is known, so they are laid end to end.
static void put_passes(TraceWriter *trace_writer, double start, const TreeStats *stats) {
    for (int i = 0; i < stats->pass_count; i++) {
        double end = start + stats->passes[i].ms / 1000;
        put_span(trace_writer, stats->passes[i].name, TRACK_PASSES, start, end, NULL);
        start = end;
    }
}

void trace_writer_frame(TraceWriter *trace_writer, const FrameTiming *timing,
                        const TreeStats *stats) {
    if (!trace_writer->output.stream)
        return;
    json_t *details = json_pack("{si si si si sf}", "width", timing->width, "height",
                                timing->height, "level", (int)timing->level, "nodes",
                                (int)stats->nodes, "predicted_ms", 1000 * timing->predicted);
    put_span(trace_writer, timing->kind, TRACK_CPU, timing->start, timing->shown, details);
    put_span(trace_writer, "update", TRACK_CPU, timing->start, timing->drawn, NULL);
    put_span(trace_writer, "present", TRACK_CPU, timing->drawn, timing->submitted, NULL);
    put_span(trace_writer, "wait for GPU", TRACK_CPU, timing->submitted, timing->ready, NULL);
    put_span(trace_writer, "swap", TRACK_CPU, timing->ready, timing->shown, NULL);
    put_span(trace_writer, "frame", TRACK_GPU, timing->gpu_start,
             timing->gpu_start + timing->gpu_seconds, NULL);
    if (strcmp(timing->kind, "live") != 0)
        return;
    put_passes(trace_writer, timing->gpu_start, stats);
    put_event(trace_writer, "i", "deadline", TRACK_DISPLAY, timing->deadline,
              json_pack("{ss}", "s", "t"));
    if (timing->missed)
        put_event(trace_writer, "i", "missed", TRACK_DISPLAY, timing->ready,
                  json_pack("{ss}", "s", "t"));
}

bool trace_writer_close(TraceWriter *trace_writer, Error *err) {
    if (!trace_writer->output.stream)
        return true;
    (void)fputs("\n]}\n", trace_writer->output.stream);
    return output_commit(&trace_writer->output, err);
}
