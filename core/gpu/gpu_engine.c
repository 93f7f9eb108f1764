#include "core/gpu/gpu_engine.h"

#include <glib.h>

#include "core/base/clock.h"
#include "core/gl/context.h"
#include "core/gpu/particles.h"
#include "core/gpu/screen.h"
#include "core/gpu/settle.h"
#include "core/visibility/live_store.h"

enum { STORE_PICTURE_UPDATES = 24, ON_SCREEN_STEP_MS = 12 };

typedef struct {
    Pipeline pipeline;
    RootFinder finder; // the live tree's own, which relates each frame to the one before
    LiveTree live;
    Particles particles;
    Settler settler;
    Screen screen;
} GpuEngine;

static void destroy(void *state) {
    GpuEngine *gpu = state;
    screen_finish(&gpu->screen);
    scope_finish(&gpu->particles.scope);
    scope_finish(&gpu->live.store.scope);
    root_finder_finish(&gpu->finder);
    scope_finish(&gpu->settler.traversal.store.scope);
    scope_finish(&gpu->settler.defocus.scope);
    root_finder_finish(&gpu->settler.finder);
    pipeline_finish(&gpu->pipeline);
    g_free(gpu);
}

static void *create(const RendererDesc *desc, Error *err) {
    GpuEngine *gpu = g_new0(GpuEngine, 1);
    Pipeline *pipeline = &gpu->pipeline;
    bool ok = pipeline_init(pipeline, desc, err);
    gpu->settler.pipeline = pipeline;
    root_finder_init(&gpu->settler.finder, &pipeline->animated);
    root_finder_init(&gpu->finder, &pipeline->animated);
    store_init(&gpu->settler.traversal.store, &pipeline->visbuffer, &pipeline->table, desc);
    defocus_init(&gpu->settler.defocus, pipeline);
    store_init(&gpu->live.store, &pipeline->visbuffer, &pipeline->table, desc);
    particles_init(&gpu->particles, &gpu->live.store.scope);
    if (!ok)
        g_clear_pointer(&gpu, destroy);
    return gpu;
}

static void reset(void *state) {
    GpuEngine *gpu = state;
    live_reset(&gpu->live);
    gpu->particles.time = NAN;
}

static bool shade_live(GpuEngine *gpu, const Shot *shot, const ViewRoots *view, Error *err) {
    Pipeline *pipeline = &gpu->pipeline;
    pipeline->block.jitter = (vec2){0.125F, 0.125F};
    pipeline_send_block(pipeline, pipeline->output);
    pipeline_shade(pipeline, shot->shade, true, (uvec4){0});
    if (shot->shade == SHADE_TREE) {
        Scope scope = scope_within(&pipeline->scope, &gpu->live.store.scope);
        pipeline_run_on_pixels(pipeline, &scope, PASS_SHOW_STORE, (uvec4){0});
        return true;
    }
    return !pipeline->desc->particles || !pipeline->desc->scene->moves ||
           particles_draw(&gpu->particles, pipeline, &gpu->live, view, err);
}

static bool draw_live(GpuEngine *gpu, const Shot *shot, Error *err) {
    Pipeline *pipeline = &gpu->pipeline;
    Tile whole = viewport_of_lens(&shot->lens).tile;
    ViewRoots view;
    KeyLight key;
    if (!pipeline_style_points(pipeline, shot->pose.time, POINTS_LIVE, err) ||
        !pipeline_find_roots(pipeline, &gpu->finder, shot, &view, err) ||
        !pipeline_find_key(pipeline, &gpu->finder, shot, &view, &key, err) ||
        !pipeline_set_output(pipeline, whole, err))
        return false;
    // Otherwise the bins with nothing in them keep what the output is cleared to.
    bool shade_all =
        shot->light.sky.given || environment_use(shot) == ENVIRONMENT_SHOWS || pipeline->planes > 1;
    const Camera *camera = &shot->pose.camera;
    LiveFrame frame = {.view = &view,
                       .lens = shot->lens,
                       .focus = vec_length(vec_sub(camera->target, camera->eye)),
                       .survey = {SURVEY_SCALE | (shade_all ? SURVEY_ALL_BINS : 0), key.toward}};
    pipeline_describe_lights(pipeline, shot, key);
    environment_orient(&view, &pipeline->block);
    if (!shade_all)
        pipeline_clear_output(pipeline, &frame.fills);
    return pipeline_clear_occlusion(pipeline, visbuffer_pixels_for(whole), true, &frame.fills,
                                    err) &&
           live_draw(&gpu->live, &frame, err) && shade_live(gpu, shot, &view, err);
}

// A window gets the figures of the frame before, which it need not wait for.
static void read_live_stats(Store *store, const FrameJob *frame, TreeStats *stats) {
    if (frame->picture)
        live_store_stage_stats(store);
    live_store_collect_stats(store, stats);
    if (!frame->picture)
        live_store_stage_stats(store);
}

// Settling does not use the map, so the picture of the store is that of a live tree that has
// filled. One more update tells the last nodes whether they won a pixel.
static bool draw_filled_store(GpuEngine *gpu, FrameJob *frame, Error *err) {
    reset(gpu);
    TreeStats stats = {.pending = 1};
    for (int i = 0; i < STORE_PICTURE_UPDATES && stats.pending; i++) {
        if (!draw_live(gpu, &frame->desc.shot, err))
            return false;
        read_live_stats(&gpu->live.store, frame, &stats);
    }
    return draw_live(gpu, &frame->desc.shot, err);
}

static bool draw_settled(GpuEngine *gpu, FrameJob *frame, Error *err) {
    double end = frame->picture ? INFINITY : clock_seconds() + ON_SCREEN_STEP_MS / 1000.0;
    bool ok = frame->steps > 0 || settler_begin(&gpu->settler, frame, err);
    while (ok && !frame->done && clock_seconds() < end)
        ok = settler_step(&gpu->settler, err);
    return ok;
}

static bool draw(GpuEngine *gpu, FrameJob *frame, Error *err) {
    bool live = frame->desc.mode == FRAME_LIVE;
    TreeStats *stats = &frame->stats.tree;
    uint64_t waits = buffer_waits();
    if (!live && frame->desc.shot.shade != SHADE_TREE) {
        bool ok = draw_settled(gpu, frame, err);
        stats->waits += (uint32_t)(buffer_waits() - waits);
        return ok;
    }
    frame->done = true;
    frame->stats.settled = !live;
    if (!live && !frame->picture) { // the window goes on showing its live store
        stats->nearest = INFINITY;
        return true;
    }
    if (!(live ? draw_live(gpu, &frame->desc.shot, err) : draw_filled_store(gpu, frame, err))) {
        live_reset(&gpu->live); // it has missed a move of the camera
        return false;
    }
    stats->waits = (uint32_t)(buffer_waits() - waits);
    if (frame->picture)
        pipeline_read_output(&gpu->pipeline, frame->picture);
    read_live_stats(&gpu->live.store, frame, stats);
    return true;
}

static bool step(void *state, FrameJob *frame, Error *err) {
    GpuEngine *gpu = state;
    Passes *passes = gpu->pipeline.scope.passes;
    TreeStats *stats = &frame->stats.tree;
    uint64_t dispatches = passes_dispatches(passes);
    pipeline_choose_output(&gpu->pipeline, frame);
    if (!draw(gpu, frame, err))
        return false;
    stats->dispatches += (uint32_t)(passes_dispatches(passes) - dispatches);
    stats->gpu_bytes = pipeline_size(&gpu->pipeline) + scope_size(&gpu->live.store.scope) +
                       scope_size(&gpu->settler.traversal.store.scope) +
                       scope_size(&gpu->settler.defocus.scope) + scope_size(&gpu->particles.scope);
    stats->pass_count = timers_collect(passes_timers(passes), stats->passes, TREE_MAX_TIMERS);
    return passes_check(passes, err) && context_check(gpu->pipeline.desc->context, err);
}

static void present(void *state, int width, int height) {
    GpuEngine *gpu = state;
    Tile shown = gpu->pipeline.output;
    if (shown.width)
        screen_show(&gpu->screen, &gpu->pipeline.buffers[PIPELINE_PIXELS], shown.width,
                    shown.height, width, height);
}

static double depth_at(void *state, int x, int y) {
    GpuEngine *gpu = state;
    Tile shown = gpu->pipeline.output;
    float depth = INFINITY;
    if (x >= 0 && y >= 0 && x < shown.width && y < shown.height)
        buffer_read(&gpu->pipeline.buffers[PIPELINE_CHANNELS],
                    (size_t)(y * shown.width + x) * sizeof depth, sizeof depth, &depth);
    return depth;
}

const Engine GPU_ENGINE = {
    .traits = {.needs_context = true,
               .has_store = true,
               .has_particles = true,
               .has_motion_blur = true,
               .default_samples = 16},
    .create = create,
    .destroy = destroy,
    .step = step,
    .reset = reset,
    .fit = visbuffer_fit,
    .present = present,
    .depth_at = depth_at,
};
