// Which tiles get how many paths, and at which moment of the shutter. It follows the picture alone,
// never the clock or the threads, so the same frame always has the same paths.
//
// A sweep visits every moment once. In each such round, every tile that is still noisy gets the
// same number of paths.
#pragma once

#include "core/path/film.h"

// Zeroed, it is empty.
typedef struct {
    uint32_t most, moments;
    uint32_t *tiles;              // that take part in this sweep; an stb_ds array
    uint32_t round;               // of the sweep
    uint32_t batch;               // the paths of a round
    uint32_t given;               // to those tiles, before this round
    double paths, expected_paths; // a tile, summed over all: before this round, and at the end
} Schedule;

void schedule_start(Schedule *schedule, const Film *film, uint32_t most_samples, uint32_t moments);
void schedule_finish(Schedule *schedule);

uint32_t schedule_moment(const Schedule *schedule);
// After each round. False if it was the last.
bool schedule_advance(Schedule *schedule, const Film *film);
