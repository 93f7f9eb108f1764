#include "app/render/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/clock.h"

static const char BAR[] = "########################";
static const double LOG_EVERY_SECONDS = 30;

Progress progress_start(int total, bool quiet) {
    double now = clock_seconds();
    return (Progress){.total = total,
                      .start = now,
                      .printed_at = now,
                      .quiet = quiet,
                      .shown = total > 1 && !quiet,
                      .on_terminal = isatty(STDERR_FILENO)};
}

void progress_clear(const Progress *progress) {
    if (progress->shown && progress->on_terminal)
        (void)fputs("\r\033[K", stderr);
}

static void print_duration(double seconds, const char *after) {
    long whole = lround(seconds);
    if (whole >= 3600)
        (void)fprintf(stderr, "%ld:%02ld:%02ld %s", whole / 3600, whole / 60 % 60, whole % 60,
                      after);
    else
        (void)fprintf(stderr, "%ld:%02ld %s", whole / 60, whole % 60, after);
}

// `frames` counts those that are done, and a share of the next.
static void print(Progress *progress, int frame, double frames, double samples) {
    double share = frames / progress->total;
    progress->printed_at = clock_seconds();
    double spent = progress->printed_at - progress->start;
    int width = (int)sizeof BAR - 1;
    progress_clear(progress);
    if (progress->on_terminal)
        (void)fprintf(stderr, "[%-*.*s] ", width, (int)(share * width), BAR);
    if (progress->total > 1)
        (void)fprintf(stderr, "frame %d (%.0f of %d), ", frame, ceil(frames), progress->total);
    if (samples > 0)
        (void)fprintf(stderr, "%.1f samples, ", samples);
    if (progress->done == progress->total)
        print_duration(spent, "in all\n");
    else
        print_duration(spent / share - spent, progress->on_terminal ? "left" : "left\n");
    (void)fflush(stderr);
}

void progress_within_frame(Progress *progress, int frame, double share, double samples) {
    if (progress->quiet || !(share > 0) ||
        (!progress->on_terminal && clock_seconds() - progress->printed_at < LOG_EVERY_SECONDS))
        return;
    progress->shown = true;
    print(progress, frame, progress->done + fmin(share, 1), samples);
}

void progress_step(Progress *progress, int frame, double samples) {
    progress->done++;
    if (progress->shown)
        print(progress, frame, progress->done, samples);
}
