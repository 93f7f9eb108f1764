#include "app/bench/bench_cases.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/clock.h"
#include "core/base/files/file.h"
#include "core/reference/measure.h"
#include "core/scene/builtin.h"
#include "core/script/run/drawn_frame.h"
#include "core/view/path/path.h"

typedef struct {
    Scene *scene;
    Path *path;
    Renderer *renderer, *reference;
    Shot shot;
    Snap frame;
    Snap *samples; // stb_ds; judged afterwards, so that the reference does not disturb the clock
    double *times; // stb_ds; milliseconds
} Trial;

static bool set_up(Trial *trial, const BenchCase *bench, RendererDesc desc, Error *err) {
    const Builtin *sponge = builtin_find(BUILTIN_SCENES, "sponge");
    const char *text = bench->scene ? bench->scene : sponge->text;
    desc.scene = trial->scene = scene_parse(bench->name, text, strlen(text), &(SceneDesc){0}, err);
    if (!trial->scene)
        return false;
    trial->path = path_parse(bench->name, bench->path, strlen(bench->path), err);
    trial->renderer = trial->path ? renderer_create(&desc, err) : NULL;
    return trial->renderer != NULL;
}

static void clear_up(Trial *trial) {
    for (size_t i = 0; i < arrlenu(trial->samples); i++)
        snap_finish(&trial->samples[i]);
    arrfree(trial->samples);
    arrfree(trial->times);
    snap_finish(&trial->frame);
    renderer_destroy(trial->renderer);
    renderer_destroy(trial->reference);
    path_destroy(trial->path);
    scene_destroy(trial->scene);
}

static void add_pass(BenchResult *result, const PassTime *pass) {
    int i = 0;
    while (i < result->pass_count && strcmp(result->passes[i].name, pass->name) != 0)
        i++;
    if (i == TREE_MAX_TIMERS)
        return;
    if (i == result->pass_count)
        result->passes[result->pass_count++].name = pass->name;
    result->passes[i].ms += pass->ms / result->frames;
}

static void add_frame(BenchResult *result, const TreeStats *tree) {
    result->slots = tree->slots;
    result->nodes += (double)tree->nodes / result->frames;
    result->rounds += (double)tree->rounds / result->frames;
    result->children += (double)tree->children / result->frames;
    for (int i = 0; i < tree->pass_count; i++)
        add_pass(result, &tree->passes[i]);
}

// The time includes reading the picture back, which also waits for the GPU to finish.
static bool draw(Trial *trial, int number, double *ms, Error *err) {
    Snap *frame = &trial->frame;
    double time = (double)number / BENCH_FPS;
    if (!path_place(trial->path, trial->scene, time, trial->shot.lens.fov, &trial->shot, err) ||
        !snap_prepare(frame, &trial->shot, err))
        return false;
    double start = clock_seconds();
    FrameDesc live = {.mode = FRAME_LIVE, .shot = frame->shot};
    bool drawn = renderer_draw(trial->renderer, &live, &frame->picture, &frame->stats, err);
    *ms = 1000 * (clock_seconds() - start);
    return drawn;
}

static bool fly(Trial *trial, double start, BenchResult *result, Error *err) {
    for (int timed = -BENCH_WARM_FRAMES; timed < result->frames; timed++) {
        double ms;
        if (!draw(trial, timed + BENCH_WARM_FRAMES, &ms, err))
            return false;
        if (timed == -BENCH_WARM_FRAMES)
            result->first_picture_ms = 1000 * (clock_seconds() - start);
        if (timed < 0)
            continue;
        arrput(trial->times, ms);
        add_frame(result, &trial->frame.stats.tree);
        if (timed % BENCH_JUDGE_EVERY != 0)
            continue;
        arrput(trial->samples, (Snap){0});
        if (!snap_copy(&arrlast(trial->samples), &trial->frame, err))
            return false;
    }
    return true;
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void sum_up_times(double *times, BenchResult *result) {
    size_t count = arrlenu(times);
    if (count == 0)
        return;
    qsort(times, count, sizeof *times, compare_times);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += times[i];
    result->median_ms = (times[(count - 1) / 2] + times[count / 2]) / 2;
    result->worst_ms = times[(99 * count + 99) / 100 - 1];
    result->children_per_second = 1000 * result->children * (double)count / total;
}

static bool read_memory(BenchResult *result, Error *err) {
    size_t length;
    char *pages = file_read("/proc/self/statm", 256, &length, err);
    if (!pages)
        return false;
    // The second number is the resident set.
    double resident = strtod(pages + strcspn(pages, " "), NULL);
    result->resident_mb = resident * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    free(pages);
    return true;
}

static bool judge_samples(Trial *trial, BenchResult *result, Error *err) {
    RendererDesc desc = {.engine = ENGINE_REFERENCE, .scene = trial->scene};
    trial->reference = renderer_create(&desc, err);
    if (!trial->reference)
        return false;
    result->agreement = 1;
    for (size_t i = 0; i < arrlenu(trial->samples); i++) {
        Snap *frame = &trial->samples[i];
        if (!snap_trace(frame, trial->reference, err))
            return false;
        DepthMeasures measures = measure_depths(&frame->shot.lens, &frame->picture, &frame->exact);
        result->agreement = fmin(result->agreement, measures.agreement);
    }
    return true;
}

// A flight of its own, since timing each pass slows the frame.
static bool profile(const BenchCase *bench, RendererDesc desc, Lens lens, BenchResult *result,
                    Error *err) {
    BenchResult profiled = {.frames = result->frames};
    Trial trial = {.shot.lens = lens};
    desc.timed = true;
    bool ok = set_up(&trial, bench, desc, err) && fly(&trial, 0, &profiled, err);
    clear_up(&trial);
    result->pass_count = profiled.pass_count;
    memcpy(result->passes, profiled.passes, sizeof result->passes);
    return ok;
}

bool bench_measure(const BenchCase *bench, Context *context, const Options *options, Size size,
                   BenchResult *result, Error *err) {
    *result = (BenchResult){.frames = options->timed_frames ? options->timed_frames : 50};
    Lens lens = {LENS_PERSPECTIVE, 60, 0, size.width, size.height};
    Trial trial = {.shot.lens = lens};
    RendererDesc desc = {.context = context, .slots = options->nodes};
    double start = clock_seconds();
    bool ok = set_up(&trial, bench, desc, err) && fly(&trial, start, result, err) &&
              read_memory(result, err) && judge_samples(&trial, result, err);
    sum_up_times(trial.times, result);
    clear_up(&trial);
    return ok && profile(bench, desc, lens, result, err) && context_check(context, err);
}
