// Path-traces one frame on a thread of its own, so that the window never waits for a step, a
// scene's preparation or the denoiser.
#pragma once

#include "app/options/options.h"

typedef struct PathWorker PathWorker;

// How far the frame has come.
typedef struct {
    Picture picture;        // zeroed until every pixel has a path
    double picture_samples; // a pixel, in that picture
    double samples;         // so far, which may be more
    bool done;              // the picture is the finished one
    Error failure;          // of the kind ERROR_NONE unless the frame has failed
} TracedFrame;

// `options` name the path engine. `scene` must outlive the worker; the rest need not.
PathWorker *path_worker_start(const Options *options, const Scene *scene, const Shot *shot,
                              Error *err);
// Brings `frame`, which starts zeroed, up to date. Returns whether it has changed.
bool path_worker_poll(PathWorker *worker, TracedFrame *frame);
void path_worker_cancel(PathWorker *worker);    // does not wait; the thread ends after its step
bool path_worker_has_ended(PathWorker *worker); // so that destroying it takes no waiting
void path_worker_destroy(PathWorker *worker);   // cancels and waits; accepts NULL
