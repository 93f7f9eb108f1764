// Takes finished frames to their files, on a thread of its own while the next frame renders.
#pragma once

#include <pthread.h>

#include "app/render/metadata.h"
#include "core/base/files/output.h"

typedef struct {
    int number;
    Picture picture;
    Provenance provenance;
    FrameStats stats;
} Frame;

typedef struct {
    const Options *options;

    Frame frame; // the writer's, while it is busy
    pthread_t writer;
    bool busy;
    Error failure;

    // Outputs that are streams stay open from the first frame to the last.
    Output picture_stream, depth_stream, stats_stream;
    char *stats_lines; // an stb_ds array: the statistics so far, if they go to a file
    bool has_new_stats;

    pthread_mutex_t files; // held while a file is half written
} Delivery;

#define DELIVERY_INITIALIZER(of)                                                                   \
    { .options = (of), .files = PTHREAD_MUTEX_INITIALIZER }

// Fails now if the outputs could not be written.
bool delivery_open(Delivery *delivery, int first_frame, Error *err);

// Swaps `frame` for the one sent before, or a zeroed one. Fails if that one could not be written.
bool delivery_send(Delivery *delivery, Frame *frame, Error *err);
// Waits for the last frame, writes the statistics and frees everything. Call it whatever came
// before; it keeps an error that `err` already holds.
bool delivery_close(Delivery *delivery, Error *err);

// For a program that is about to die, from any thread: lets the file in hand be finished, writes
// the statistics, and allows no new file.
void delivery_halt(void *delivery);

void frame_finish(Frame *frame);
