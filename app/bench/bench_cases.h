// The fixed scenes and paths of `thicket bench`, and how one of them is measured.
#pragma once

#include "app/options/options.h"

// Frames before the first timed one fill the tree. Every fifth timed frame meets the reference.
enum { BENCH_WARM_FRAMES = 10, BENCH_JUDGE_EVERY = 5, BENCH_FPS = 60 };

typedef struct {
    const char *name;
    const char *scene; // EisenScript, or NULL for the built-in sponge
    const char *path;
} BenchCase;

extern const BenchCase BENCH_CASES[]; // ends with a case that has no name

typedef struct {
    int frames;                     // that were timed
    double median_ms, worst_ms;     // the second is the 99th percentile
    double first_picture_ms;        // from the scene's text, with compiling the shaders
    double children, rounds, nodes; // means over the frames
    double children_per_second;
    double resident_mb; // of the process, after the last frame
    double agreement;   // the worst
    uint32_t slots;
    PassTime passes[TREE_MAX_TIMERS]; // mean times
    int pass_count;
} BenchResult;

bool bench_measure(const BenchCase *bench, Context *context, const Options *options, Size size,
                   BenchResult *result, Error *err);
