// How far a film has come: a bar on a terminal, and a line for each frame elsewhere.
#pragma once

#include <stdbool.h>

typedef struct {
    int total, done;
    double start;
    bool shown, on_terminal;
} Progress;

// A single picture shows nothing.
Progress progress_start(int total, bool quiet);
void progress_step(Progress *progress, int frame);
// Takes the bar off the screen, so that a message can follow.
void progress_clear(const Progress *progress);
