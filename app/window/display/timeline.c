#include "app/window/display/timeline.h"

#include <jansson.h>
#include <string.h>

enum { TRACK_CPU = 1, TRACK_GPU, TRACK_PASSES, TRACK_DISPLAY };

// Takes over `more`, the members that this kind of event has besides.
static void put_event(Timeline *timeline, const char *phase, const char *name, int track,
                      double time, json_t *more) {
    json_t *event = json_pack("{ss ss si si sf}", "ph", phase, "name", name, "pid", 1, "tid", track,
                              "ts", round(1e6 * (time - timeline->origin)));
    json_object_update_new(event, more);
    (void)fputs(",\n", timeline->output.stream);
    json_dumpf(event, timeline->output.stream, JSON_COMPACT | JSON_REAL_PRECISION(13));
    json_decref(event);
}

static void put_span(Timeline *timeline, const char *name, int track, double start, double end,
                     json_t *details) {
    // Both ends are rounded alike, so that spans that touch do not overlap.
    double length = round(1e6 * (end - timeline->origin)) - round(1e6 * (start - timeline->origin));
    put_event(timeline, "X", name, track, start,
              json_pack("{sf so*}", "dur", length, "args", details));
}

bool timeline_open(Timeline *timeline, const char *path, double now, Error *err) {
    static const char *const TRACKS[] = {"CPU", "GPU", "GPU passes, summed", "display"};
    timeline->origin = now;
    if (!output_open(&timeline->output, path, err))
        return false;
    (void)fputs(
        "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
        "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"thicket\"}}",
        timeline->output.stream);
    for (int track = TRACK_CPU; track <= TRACK_DISPLAY; track++)
        put_event(timeline, "M", "thread_name", track, now,
                  json_pack("{s{ss}}", "args", "name", TRACKS[track - TRACK_CPU]));
    return true;
}

// A pass runs once in each round, and only its total is known, so they are laid end to end.
static void put_passes(Timeline *timeline, double start, const TreeStats *stats) {
    for (int i = 0; i < stats->pass_count; i++) {
        double end = start + stats->passes[i].ms / 1000;
        put_span(timeline, stats->passes[i].name, TRACK_PASSES, start, end, NULL);
        start = end;
    }
}

void timeline_frame(Timeline *timeline, const FrameTiming *timing, const TreeStats *stats) {
    if (!timeline->output.stream)
        return;
    json_t *details = json_pack("{si si si si sf}", "width", timing->width, "height",
                                timing->height, "level", (int)timing->level, "nodes",
                                (int)stats->nodes, "predicted_ms", 1000 * timing->predicted);
    put_span(timeline, timing->kind, TRACK_CPU, timing->start, timing->shown, details);
    put_span(timeline, "update", TRACK_CPU, timing->start, timing->drawn, NULL);
    put_span(timeline, "present", TRACK_CPU, timing->drawn, timing->submitted, NULL);
    put_span(timeline, "wait for GPU", TRACK_CPU, timing->submitted, timing->ready, NULL);
    put_span(timeline, "swap", TRACK_CPU, timing->ready, timing->shown, NULL);
    put_span(timeline, "frame", TRACK_GPU, timing->gpu_start,
             timing->gpu_start + timing->gpu_seconds, NULL);
    if (strcmp(timing->kind, "live") != 0)
        return;
    put_passes(timeline, timing->gpu_start, stats);
    put_event(timeline, "i", "deadline", TRACK_DISPLAY, timing->deadline,
              json_pack("{ss}", "s", "t"));
    if (timing->missed)
        put_event(timeline, "i", "missed", TRACK_DISPLAY, timing->ready,
                  json_pack("{ss}", "s", "t"));
}

bool timeline_close(Timeline *timeline, Error *err) {
    if (!timeline->output.stream)
        return true;
    (void)fputs("\n]}\n", timeline->output.stream);
    return output_commit(&timeline->output, err);
}
