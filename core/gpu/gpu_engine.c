#include "core/gpu/gpu_engine.h"

#include <stdlib.h>

#include "core/base/clock.h"
#include "core/gpu/particles.h"
#include "core/gpu/screen.h"
#include "core/gpu/settle.h"
#include "core/tree/live.h"

enum { STORE_PICTURE_UPDATES = 24, REFINE_SLICE_MS = 12 };

struct Film {
    Pipeline pipeline;
    RootFinder *finder; // the live tree's own, which relates each frame to the one before
    LiveTree live;
    int depth_exponent; // of the last live frame
    Particles particles;
    Settler settler;
    TreeStats refined; // so far
    Screen screen;
};

Film *film_create(const FilmDesc *desc, Error *err) {
    Film *film = calloc(1, sizeof *film);
    if (!film) {
        error_out_of_memory(err);
        return NULL;
    }
    Pipeline *pipeline = &film->pipeline;
    particles_init(&film->particles);
    if (pipeline_init(pipeline, desc, err) && settler_init(&film->settler, pipeline, err)) {
        live_init(&film->live, &pipeline->visbuffer, &pipeline->table, desc->slots, desc->faults);
        film->finder = root_finder_create(&film->pipeline.animated, err);
    }
    if (film->finder)
        return film;
    film_destroy(film);
    return NULL;
}

void film_destroy(Film *film) {
    if (!film)
        return;
    screen_finish(&film->screen);
    particles_finish(&film->particles);
    live_finish(&film->live);
    root_finder_destroy(film->finder);
    settler_finish(&film->settler);
    pipeline_finish(&film->pipeline);
    free(film);
}

void film_reset(Film *film) {
    live_reset(&film->live);
    film->depth_exponent = 0;
    particles_reset(&film->particles);
    film->settler.phase = SETTLE_IDLE;
}

double film_fit(const Lens *lens) {
    return visbuffer_fit(lens);
}

static bool end_frame(Film *film, double start, FilmStats *stats, Error *err) {
    Pipeline *pipeline = &film->pipeline;
    stats->tree.pass_count =
        timers_collect(passes_timers(pipeline->passes), stats->tree.passes, TREE_MAX_TIMERS);
    stats->ms = 1000 * (clock_seconds() - start);
    return passes_check(pipeline->passes, err) && context_check(pipeline->desc.context, err);
}

static void show_store(Film *film) {
    Pipeline *pipeline = &film->pipeline;
    Scope scope = {pipeline->buffers, PIPELINE_BUFFERS, &film->live.store.scope};
    passes_run(pipeline->passes, &(PassDesc){.name = "show_store",
                                             .scope = &scope,
                                             .items = visbuffer_pixels(&pipeline->visbuffer)});
}

static bool draw_live(Film *film, const Shot *shot, TreeStats *stats, Error *err) {
    Pipeline *pipeline = &film->pipeline;
    Tile whole = viewport_of_lens(&shot->lens).tile;
    ViewRoots view;
    KeyLight key;
    DepthStats depths;
    if (!pipeline_place(pipeline, film->finder, shot, &view, err) ||
        !live_update(&film->live, &view, &shot->lens, film->depth_exponent, stats, err) ||
        !lighting_find_key(film->finder, shot, &view, &key, err) ||
        !pipeline_set_output(pipeline, whole, err) ||
        !pipeline_depth_stats(pipeline, shot->light.sky.given, key.toward, &depths, err))
        return false;
    stats->nearest = depths.nearest;
    pipeline_set_scale(pipeline, &shot->pose.camera, depths);
    film->depth_exponent = pipeline->block.unit_exponent;
    lighting_describe(shot, key, &pipeline->block);
    pipeline->block.shadowed = shot->light.shadows.value != 0;
    pipeline->block.key_share = lighting_key_share(key, depths.typical, depths.backlit);
    pipeline->block.jitter = (vec2){0.125F, 0.125F};
    pipeline_send_block(pipeline, whole);
    pipeline_clear_output(pipeline);
    if (!pipeline_shade(pipeline, shot->shade, true, (uvec4){0}, err))
        return false;
    if (shot->shade == SHADE_TREE)
        show_store(film);
    bool sheds =
        pipeline->desc.particles && shot->shade != SHADE_TREE && scene_moves(pipeline->desc.scene);
    return !sheds || particles_draw(&film->particles, pipeline, &film->live, &view, err);
}

bool film_live(Film *film, const Shot *shot, Picture *picture, FilmStats *stats, Error *err) {
    double start = clock_seconds();
    *stats = (FilmStats){0};
    film->settler.phase = SETTLE_IDLE;
    if (!draw_live(film, shot, &stats->tree, err))
        return false;
    if (picture)
        pipeline_read_output(&film->pipeline, picture);
    return end_frame(film, start, stats, err);
}

// A drained store is empty, so the picture of the store is that of a live tree that has filled.
static bool settle_store_picture(Film *film, const Shot *shot, Picture *picture, FilmStats *stats,
                                 Error *err) {
    film_reset(film);
    for (int i = 0; i < STORE_PICTURE_UPDATES && (i == 0 || stats->tree.pending); i++)
        if (!draw_live(film, shot, &stats->tree, err))
            return false;
    if (!draw_live(film, shot, &stats->tree, err)) // the last nodes now know if they won a pixel
        return false;
    pipeline_read_output(&film->pipeline, picture);
    return true;
}

bool film_settle(Film *film, const Shot *shot, const FilmQuality *quality, Picture *picture,
                 FilmStats *stats, Error *err) {
    double start = clock_seconds();
    Settler *settler = &film->settler;
    *stats = (FilmStats){.settled = true};
    if (shot->shade == SHADE_TREE)
        return settle_store_picture(film, shot, picture, stats, err) &&
               end_frame(film, start, stats, err);

    SettleJob job = {shot, *quality, picture};
    bool ok = true;
    for (settler->phase = SETTLE_IDLE; ok && settler->phase != SETTLE_DONE;)
        ok = settler_step(settler, &job, &stats->tree, err);
    settler->phase = SETTLE_IDLE;
    stats->settled = !settler->view_inexact && !settler->shadows_inexact;
    return ok && end_frame(film, start, stats, err);
}

bool film_refine(Film *film, const Shot *shot, const FilmQuality *quality, FilmStats *stats,
                 Error *err) {
    double start = clock_seconds();
    Settler *settler = &film->settler;
    SettleJob job = {shot, *quality, NULL};
    if (settler->phase == SETTLE_IDLE)
        film->refined = (TreeStats){.nearest = INFINITY};
    if (shot->shade == SHADE_TREE)
        settler->phase = SETTLE_DONE;
    while (settler->phase != SETTLE_DONE && 1000 * (clock_seconds() - start) < REFINE_SLICE_MS)
        if (!settler_step(settler, &job, &film->refined, err))
            return false;
    *stats = (FilmStats){.tree = film->refined, .settled = settler->phase == SETTLE_DONE};
    return end_frame(film, start, stats, err);
}

void film_present(Film *film, int width, int height) {
    const Pipeline *pipeline = &film->pipeline;
    if (pipeline->output.width)
        screen_show(&film->screen, &pipeline->buffers[PIPELINE_PIXELS], pipeline->output.width,
                    pipeline->output.height, width, height);
}

double film_depth_at(Film *film, int x, int y) {
    Tile shown = film->pipeline.output;
    float depth = INFINITY;
    if (x >= 0 && y >= 0 && x < shown.width && y < shown.height)
        buffer_read(&film->pipeline.buffers[PIPELINE_DISTANCES],
                    (size_t)(y * shown.width + x) * sizeof depth, sizeof depth, &depth);
    return depth;
}
