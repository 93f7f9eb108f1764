#include "core/render/renderer.h"

#include <assert.h>
#include <glib.h>

#include "core/base/clock.h"
#include "core/gpu/gpu_engine.h"
#include "core/reference/reference.h"

// An engine's row. Only `step` is required.
typedef struct {
    EngineTraits traits;
    bool (*create)(Renderer *renderer, Error *err);
    void (*destroy)(Renderer *renderer);
    // Works on `frame`, into `picture` unless it is on screen, and clears `in_progress` at its end.
    bool (*step)(Renderer *renderer, FrameStats *stats, Error *err);
    void (*reset)(Renderer *renderer);
} Engine;

struct Renderer {
    RendererDesc desc;
    const Engine *engine;
    FrameDesc frame;
    bool in_progress, stepped;
    Picture picture;

    Film *film;
    bool refined; // the film's last work was to refine a frame, which it would go on with
};

static bool gpu_create(Renderer *renderer, Error *err) {
    const RendererDesc *desc = &renderer->desc;
    renderer->film = film_create(&(FilmDesc){.context = desc->context,
                                             .scene = desc->scene,
                                             .slots = desc->slots,
                                             .timed = desc->timed,
                                             .faults = desc->faults,
                                             .tile_side = desc->tile_side,
                                             .transparent = desc->transparent,
                                             .particles = desc->particles},
                                 err);
    return renderer->film != NULL;
}

static void gpu_destroy(Renderer *renderer) {
    film_destroy(renderer->film);
}

static void gpu_reset(Renderer *renderer) {
    film_reset(renderer->film);
}

static bool gpu_step(Renderer *renderer, FrameStats *stats, Error *err) {
    Film *film = renderer->film;
    const FrameDesc *frame = &renderer->frame;
    Picture *picture = frame->on_screen ? NULL : &renderer->picture;
    FilmQuality quality = {frame->samples, frame->later, frame->later_count};
    FilmStats drawn = {0};
    bool live = frame->mode == FRAME_LIVE, refines = frame->on_screen && !live;
    if (refines && renderer->refined && !renderer->stepped)
        film_reset(film);
    bool ok = live      ? film_live(film, &frame->shot, picture, &drawn, err)
              : refines ? film_refine(film, &frame->shot, &quality, &drawn, err)
                        : film_settle(film, &frame->shot, &quality, picture, &drawn, err);
    *stats = (FrameStats){.tree = drawn.tree, .settled = drawn.settled};
    renderer->refined = refines;
    renderer->in_progress = refines && !drawn.settled;
    return ok;
}

static bool reference_step(Renderer *renderer, FrameStats *stats, Error *err) {
    const Scene *scene = renderer->desc.scene;
    const FrameDesc *frame = &renderer->frame;
    *stats = (FrameStats){.settled = true};
    renderer->in_progress = false;
    return frame->mode == FRAME_DEPTHS
               ? reference_depths(scene, &frame->shot, &renderer->picture, err)
               : reference_render(scene, &frame->shot, frame->samples, &renderer->picture, err);
}

const char *const ENGINE_NAMES[] = {[ENGINE_GPU] = "gpu", [ENGINE_REFERENCE] = "reference", NULL};

static const Engine ENGINES[ENGINE_KINDS] = {
    [ENGINE_GPU] = {.traits = {.needs_context = true,
                               .has_store = true,
                               .has_effects = true,
                               .default_samples = FILM_DEFAULT_SAMPLES},
                    .create = gpu_create,
                    .destroy = gpu_destroy,
                    .step = gpu_step,
                    .reset = gpu_reset},
    [ENGINE_REFERENCE] = {.traits = {.default_samples = REFERENCE_DEFAULT_SAMPLES},
                          .step = reference_step},
};

const EngineTraits *engine_traits(EngineKind engine) {
    return &ENGINES[engine].traits;
}

// All that an engine cannot do is refused here.
static bool check_able(const RendererDesc *desc, const FrameDesc *frame, Error *err) {
    const EngineTraits *traits = engine_traits(desc->engine);
    const char *name = ENGINE_NAMES[desc->engine];
    if (!traits->has_effects &&
        (desc->transparent || desc->particles || desc->motion_blur || frame->later_count > 0))
        return error_input(err, "the %s engine has no --transparent, --particles or --shutter",
                           name);
    if (!traits->has_store && frame->shot.shade == SHADE_TREE && frame->mode != FRAME_DEPTHS)
        return error_input(
            err, "shade mode 'tree' shows the node store, and the %s engine has none", name);
    return traits->needs_context || !frame->on_screen ||
           error_input(err, "the %s engine cannot draw in a window", name);
}

Renderer *renderer_create(const RendererDesc *desc, Error *err) {
    if (!check_able(desc, &(FrameDesc){0}, err))
        return NULL;
    Renderer *renderer = g_new0(Renderer, 1);
    renderer->desc = *desc;
    renderer->engine = &ENGINES[desc->engine];
    if (!renderer->engine->create || renderer->engine->create(renderer, err))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->engine->destroy)
        renderer->engine->destroy(renderer);
    picture_finish(&renderer->picture);
    g_free(renderer);
}

const Scene *renderer_scene(const Renderer *renderer) {
    return renderer->desc.scene;
}

bool renderer_begin(Renderer *renderer, const FrameDesc *frame, Error *err) {
    renderer_cancel(renderer);
    if (!check_able(&renderer->desc, frame, err))
        return false;
    Picture *picture = &renderer->picture;
    const Lens *lens = &frame->shot.lens;
    if (!frame->on_screen && (picture->width != lens->width || picture->height != lens->height)) {
        picture_finish(picture);
        if (!picture_init(picture, lens->width, lens->height, err))
            return false;
    }
    renderer->frame = *frame;
    if (frame->mode != FRAME_SETTLED)
        renderer->frame.samples = 1;
    renderer->in_progress = true;
    renderer->stepped = false;
    return true;
}

bool renderer_in_progress(const Renderer *renderer) {
    return renderer->in_progress;
}

bool renderer_step(Renderer *renderer, FrameStats *stats, Error *err) {
    assert(renderer->in_progress);
    double start = clock_seconds();
    bool ok = renderer->engine->step(renderer, stats, err);
    stats->ms = 1000 * (clock_seconds() - start);
    renderer->stepped = true;
    if (!ok)
        renderer_cancel(renderer);
    return ok;
}

void renderer_cancel(Renderer *renderer) {
    renderer->in_progress = false;
}

static void move_picture(Picture *to, Picture *from) {
    picture_finish(to);
    *to = *from;
    *from = (Picture){0};
}

bool renderer_read(Renderer *renderer, Picture *picture, Error *err) {
    (void)err;
    assert(!renderer->in_progress && !renderer->frame.on_screen && renderer->picture.rgba);
    move_picture(picture, &renderer->picture);
    return true;
}

bool renderer_draw(Renderer *renderer, const FrameDesc *frame, Picture *picture, FrameStats *stats,
                   Error *err) {
    FrameStats unwanted;
    move_picture(&renderer->picture, picture); // so that its memory is used again
    bool ok = renderer_begin(renderer, frame, err);
    while (ok && renderer->in_progress)
        ok = renderer_step(renderer, stats ? stats : &unwanted, err);
    return ok && renderer_read(renderer, picture, err);
}

void renderer_reset(Renderer *renderer) {
    renderer_cancel(renderer);
    if (renderer->engine->reset)
        renderer->engine->reset(renderer);
}

double renderer_fit(const Renderer *renderer, const Lens *lens) {
    return renderer->film ? film_fit(lens) : 1;
}

void renderer_present(Renderer *renderer, int width, int height) {
    film_present(renderer->film, width, height);
}

double renderer_depth_at(Renderer *renderer, int x, int y) {
    return film_depth_at(renderer->film, x, y);
}
