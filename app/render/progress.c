#include "app/render/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/clock.h"

static const char BAR[] = "########################";

Progress progress_start(int total, bool quiet) {
    return (Progress){.total = total,
                      .start = clock_seconds(),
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

void progress_step(Progress *progress, int frame) {
    progress->done++;
    if (!progress->shown)
        return;
    double share = (double)progress->done / progress->total;
    double spent = clock_seconds() - progress->start;
    int width = (int)sizeof BAR - 1;
    progress_clear(progress);
    if (progress->on_terminal)
        (void)fprintf(stderr, "[%-*.*s] ", width, (int)(share * width), BAR);
    (void)fprintf(stderr, "frame %d (%d of %d), ", frame, progress->done, progress->total);
    if (progress->done == progress->total)
        print_duration(spent, "in all\n");
    else
        print_duration(spent / share - spent, progress->on_terminal ? "left" : "left\n");
    (void)fflush(stderr);
}
