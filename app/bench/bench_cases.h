// The fixed scenes and camera paths of `thicket bench`.
#pragma once

typedef struct {
    const char *name;
    const char *scene; // EisenScript, or NULL for the built-in sponge
    const char *path;
} BenchCase;

extern const BenchCase BENCH_CASES[]; // ends with a case that has no name
