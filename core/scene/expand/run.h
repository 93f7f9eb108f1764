// The state of one derivation, shared by derive.c (the order of calls) and derive_call.c (one
// call).
//
// Calls do not wait in the queue; the bodies that will make them do. So a primitive costs no
// memory, and a loop of any size is counted before it is run.
#pragma once

#include "core/scene/expand/expand.h"
#include "core/scene/expand/random.h"

typedef struct {
    Affine frame;
    Paint paint;
} Placement;

// How many more times a definition with `md` may run on this path. One that is not listed has all
// its runs left.
typedef struct {
    uint32_t definition, left;
} DeriveCounter;

// A definition that has started to run, with the calls that it has still to make.
typedef struct {
    Placement pose;
    uint32_t definition, seed, stream_seed;
    uint32_t first_counter, counter_count;
    uint32_t next_drawn;        // index of its next random colour
    uint32_t next_call, next_n; // call `next_n` of this statement of the body
    bool has_previous, on_path;
} Body;

// The arrays are stb_ds's. `previous` runs beside `bodies`, in a grammar that has a mesh.
typedef struct {
    Body *bodies;
    Placement *previous;
    DeriveCounter *counters;
    Paint *drawn;
    uint64_t calls;
} Queue;

// A call that is about to run. Its counters are in the run's `counters`.
typedef struct {
    uint32_t rule, seed, stream_seed;
    Placement pose, previous;
    bool has_previous, on_path;
} Callee;

// Successive calls of a loop differ by one repetition, so each loop remembers its last.
typedef struct {
    uint32_t frame_times, paint_times;
    Affine frame;
    Paint from, to;
} LoopMemory;

typedef struct {
    const uint32_t *indices;
    uint32_t length;
    DeriveLink *links;
    uint32_t link_count;
    bool done;
} Search;

typedef struct {
    const Grammar *grammar;
    DeriveDesc desc;
    DeriveResult result;
    Error *err;
    Search *search; // NULL unless an address is being followed
    Chance chance;
    Queue next; // takes the bodies that start
    DeriveCounter *counters;
    uint32_t *last_counters; // for each definition, where its last run's counters were stored
    LoopMemory *loops;
    uint64_t generation; // of the running call
    uint64_t counted;    // toward `maxobjects`
    uint64_t joints, work, skipped_draws;
    uint32_t initial_seed, sync_seed;
    bool has_mesh, depth_first, stopped;
} Run;

// Makes the next call of a body. `*made` is false if it has none left.
bool run_make_call(Run *run, Queue *queue, size_t index, Callee *callee, bool *made);
bool run_call(Run *run, Callee *callee);
