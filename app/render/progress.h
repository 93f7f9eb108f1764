// How far a film or a traced picture has come: a bar on a terminal, and elsewhere a line for each
// frame and now and then within one.
#pragma once

#include <stdbool.h>

typedef struct {
    int total, done;
    double start, printed_at;
    bool quiet, on_terminal;
    bool shown; // a single picture shows nothing until progress_within_frame() has printed
} Progress;

Progress progress_start(int total, bool quiet);
// `share` is of the time that the frame will take. `samples` is 0 if the engine does not tell.
void progress_within_frame(Progress *progress, int frame, double share, double samples);
void progress_step(Progress *progress, int frame, double samples);
// Takes the bar off the screen, so that a message can follow.
void progress_clear(const Progress *progress);
