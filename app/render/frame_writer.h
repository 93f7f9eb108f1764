// Writes finished frames to their files, on a thread of its own while the next frame renders.
#pragma once

#include <pthread.h>

#include "app/render/metadata.h"
#include "core/base/files/output.h"

typedef struct {
    int number;
    Picture picture;
    json_t *metadata;
    FrameStats stats;
    bool spares_files; // only streams and statistics are written
} Frame;

void frame_finish(Frame *frame);

// Start with the first two fields set and the rest zeroed.
typedef struct {
    const Options *options;
    GMutex *writing; // held while a file is half written

    Frame frame; // the thread's, while it is busy
    pthread_t thread;
    bool busy;
    Error failure;

    // Outputs that are streams stay open from the first frame to the last.
    Output picture_stream, depth_stream, stats_stream;
    GString *stats; // the lines so far, if they go to a file
    bool has_new_stats;
} FrameWriter;

// Fails now if the outputs could not be written.
bool frame_writer_open(FrameWriter *writer, int first_frame, Error *err);
// Swaps `frame` for the one sent before, or a zeroed one. Fails if that one could not be written.
bool frame_writer_send(FrameWriter *writer, Frame *frame, Error *err);
// Writes the file of statistics, if it has new lines. The caller holds `writing`.
bool frame_writer_save_stats(FrameWriter *writer, Error *err);
// Waits for the last frame, saves the statistics and frees everything. Call it whatever came
// before; it keeps an error that `err` already holds.
bool frame_writer_close(FrameWriter *writer, Error *err);
