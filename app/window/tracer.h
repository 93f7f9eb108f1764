// Path-traces one frame on a thread of its own, so that the window never waits for a step, a
// scene's preparation or the denoiser.
#pragma once

#include "app/options/options.h"

typedef struct Tracer Tracer;

// How far the frame has come.
typedef struct {
    Picture picture;        // zeroed until every pixel has a path
    double picture_samples; // a pixel, in that picture
    double samples;         // so far, which may be more
    bool done;              // the picture is the finished one
    Error failure;          // of the kind ERROR_NONE unless the frame has failed
} TracedFrame;

// `options` name the path engine. `scene` must outlive the tracer; the rest need not.
Tracer *tracer_start(const Options *options, const Scene *scene, const Shot *shot, Error *err);
// Brings `frame`, which starts zeroed, up to date. Returns whether it has changed.
bool tracer_poll(Tracer *tracer, TracedFrame *frame);
void tracer_cancel(Tracer *tracer);    // does not wait; the thread ends after its step
bool tracer_has_ended(Tracer *tracer); // so that destroying it takes no waiting
void tracer_destroy(Tracer *tracer);   // cancels and waits; accepts NULL
