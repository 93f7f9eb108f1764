#include "app/window/tracer.h"

#include <mpfr.h>
#include <pthread.h>
#include <stdatomic.h>

#include "app/options/growth.h"
#include "core/base/clock.h"

// Developing a picture, above all with the denoiser, is held to a fifth of the time.
static const double TRACING_PER_DEVELOPING = 4;

struct Tracer {
    pthread_t thread;
    bool started;
    atomic_bool cancelled, ended;

    // The thread's.
    RendererDesc desc;
    FrameDesc frame;
    Address at;
    Growth growth;
    Renderer *renderer;

    GMutex lock;      // over the rest
    TracedFrame news; // with a picture only if there is a new one
    bool has_news;
};

static void take_picture(TracedFrame *to, Picture *picture, double samples) {
    if (!picture->rgba)
        return;
    picture_finish(&to->picture);
    to->picture = *picture;
    to->picture_samples = samples;
    *picture = (Picture){0};
}

static void publish(Tracer *tracer, Picture *picture, double samples, bool done) {
    g_mutex_lock(&tracer->lock);
    take_picture(&tracer->news, picture, samples);
    tracer->news.samples = samples;
    tracer->news.done = done;
    tracer->has_news = true;
    g_mutex_unlock(&tracer->lock);
}

static bool trace(Tracer *tracer, Error *err) {
    if (!tracer->renderer && !(tracer->renderer = renderer_create(&tracer->desc, err)))
        return false;
    Renderer *renderer = tracer->renderer;
    if (!renderer_begin(renderer, &tracer->frame, err))
        return false;
    for (double due = 0; renderer_in_progress(renderer) && !tracer->cancelled;) {
        g_auto(Picture) picture = {0};
        FrameStats stats;
        if (!renderer_step(renderer, &stats, err))
            return false;
        bool done = !renderer_in_progress(renderer);
        double start = clock_seconds();
        if (done) {
            renderer_read(renderer, &picture);
        } else if (stats.samples >= 1 && start >= due && !tracer->cancelled) {
            if (!renderer_develop(renderer, &picture, err))
                return false;
            due = start + (1 + TRACING_PER_DEVELOPING) * (clock_seconds() - start);
            if (picture_has_holes(&picture))
                picture_finish(&picture);
        }
        publish(tracer, &picture, stats.samples, done);
    }
    return true;
}

static void *run(void *argument) {
    Tracer *tracer = argument;
    Error err;
    if (!trace(tracer, &err)) {
        g_mutex_lock(&tracer->lock);
        tracer->news.failure = err;
        tracer->has_news = true;
        g_mutex_unlock(&tracer->lock);
    }
    g_clear_pointer(&tracer->renderer, renderer_destroy);
    mpfr_free_cache(); // each thread has its own
    tracer->ended = true;
    return NULL;
}

static bool start_thread(Tracer *tracer, Error *err) {
    int failure = pthread_create(&tracer->thread, NULL, run, tracer);
    tracer->started = !failure;
    return !failure || error_machine(err, "cannot start a thread: %s", strerror(failure));
}

Tracer *tracer_start(const Options *options, const Scene *scene, const Shot *shot, Error *err) {
    Tracer *tracer = g_new0(Tracer, 1);
    g_mutex_init(&tracer->lock);
    tracer->desc = options_renderer(options, NULL, scene);
    tracer->frame = (FrameDesc){
        .shot = *shot, .samples = options->samples, .bounces = options->bounces, .no_depths = true};
    tracer->frame.shot.pose.camera.at = tracer->at = address_copy(&shot->pose.camera.at);
    if (growth_follow(&tracer->growth, options, NULL, scene, &tracer->frame, &tracer->renderer,
                      err) &&
        start_thread(tracer, err))
        return tracer;
    tracer_destroy(tracer);
    return NULL;
}

bool tracer_poll(Tracer *tracer, TracedFrame *frame) {
    g_mutex_lock(&tracer->lock);
    TracedFrame *news = &tracer->news;
    bool changed = tracer->has_news;
    tracer->has_news = false;
    take_picture(frame, &news->picture, news->picture_samples);
    frame->samples = news->samples;
    frame->done = news->done;
    frame->failure = news->failure;
    g_mutex_unlock(&tracer->lock);
    return changed;
}

void tracer_cancel(Tracer *tracer) {
    tracer->cancelled = true;
}

bool tracer_has_ended(Tracer *tracer) {
    return tracer->ended;
}

void tracer_destroy(Tracer *tracer) {
    if (!tracer)
        return;
    tracer_cancel(tracer);
    if (tracer->started)
        (void)pthread_join(tracer->thread, NULL);
    renderer_destroy(tracer->renderer);
    growth_finish(&tracer->growth);
    address_finish(&tracer->at);
    picture_finish(&tracer->news.picture);
    g_mutex_clear(&tracer->lock);
    g_free(tracer);
}
