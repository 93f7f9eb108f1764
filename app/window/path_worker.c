#include "app/window/path_worker.h"

#include <mpfr.h>
#include <pthread.h>
#include <stdatomic.h>

#include "app/options/growth.h"
#include "core/base/clock.h"

// Developing a picture, above all with the denoiser, is held to a fifth of the time.
static const double TRACING_PER_DEVELOPING = 4;

struct PathWorker {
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

static void publish(PathWorker *worker, Picture *picture, double samples, bool done) {
    g_mutex_lock(&worker->lock);
    take_picture(&worker->news, picture, samples);
    worker->news.samples = samples;
    worker->news.done = done;
    worker->has_news = true;
    g_mutex_unlock(&worker->lock);
}

static bool trace(PathWorker *worker, Error *err) {
    if (!worker->renderer && !(worker->renderer = renderer_create(&worker->desc, err)))
        return false;
    Renderer *renderer = worker->renderer;
    if (!renderer_begin(renderer, &worker->frame, err))
        return false;
    for (double due = 0; renderer_in_progress(renderer) && !worker->cancelled;) {
        g_auto(Picture) picture = {0};
        FrameStats stats;
        if (!renderer_step(renderer, &stats, err))
            return false;
        bool done = !renderer_in_progress(renderer);
        double start = clock_seconds();
        if (done) {
            renderer_read(renderer, &picture);
        } else if (stats.samples >= 1 && start >= due && !worker->cancelled) {
            if (!renderer_develop(renderer, &picture, err))
                return false;
            due = start + (1 + TRACING_PER_DEVELOPING) * (clock_seconds() - start);
            if (picture_has_holes(&picture))
                picture_finish(&picture);
        }
        publish(worker, &picture, stats.samples, done);
    }
    return true;
}

static void *run(void *argument) {
    PathWorker *worker = argument;
    Error err;
    if (!trace(worker, &err)) {
        g_mutex_lock(&worker->lock);
        worker->news.failure = err;
        worker->has_news = true;
        g_mutex_unlock(&worker->lock);
    }
    g_clear_pointer(&worker->renderer, renderer_destroy);
    mpfr_free_cache(); // each thread has its own
    worker->ended = true;
    return NULL;
}

static bool start_thread(PathWorker *worker, Error *err) {
    int failure = pthread_create(&worker->thread, NULL, run, worker);
    worker->started = !failure;
    return !failure || error_machine(err, "cannot start a thread: %s", strerror(failure));
}

PathWorker *path_worker_start(const Options *options, const Scene *scene, const Shot *shot,
                              Error *err) {
    PathWorker *worker = g_new0(PathWorker, 1);
    g_mutex_init(&worker->lock);
    worker->desc = options_renderer(options, NULL, scene);
    worker->frame = (FrameDesc){
        .shot = *shot, .samples = options->samples, .bounces = options->bounces, .no_depths = true};
    worker->frame.shot.pose.camera.at = worker->at = address_copy(&shot->pose.camera.at);
    if (growth_follow(&worker->growth, options, NULL, scene, &worker->frame, &worker->renderer,
                      err) &&
        start_thread(worker, err))
        return worker;
    path_worker_destroy(worker);
    return NULL;
}

bool path_worker_poll(PathWorker *worker, TracedFrame *frame) {
    g_mutex_lock(&worker->lock);
    TracedFrame *news = &worker->news;
    bool changed = worker->has_news;
    worker->has_news = false;
    take_picture(frame, &news->picture, news->picture_samples);
    frame->samples = news->samples;
    frame->done = news->done;
    frame->failure = news->failure;
    g_mutex_unlock(&worker->lock);
    return changed;
}

void path_worker_cancel(PathWorker *worker) {
    worker->cancelled = true;
}

bool path_worker_has_ended(PathWorker *worker) {
    return worker->ended;
}

void path_worker_destroy(PathWorker *worker) {
    if (!worker)
        return;
    path_worker_cancel(worker);
    if (worker->started)
        (void)pthread_join(worker->thread, NULL);
    renderer_destroy(worker->renderer);
    growth_finish(&worker->growth);
    address_finish(&worker->at);
    picture_finish(&worker->news.picture);
    g_mutex_clear(&worker->lock);
    g_free(worker);
}
