// The fixed scenes and camera paths of `thicket bench`.
#pragma once

typedef struct {
    const char *name;
    const char *scene; // the name of a built-in scene, or else EisenScript
    const char *path;  // NULL for the turntable, from the scene's own camera, lens and light
} BenchCase;

extern const BenchCase BENCH_CASES[]; // ends with a case that has no name
