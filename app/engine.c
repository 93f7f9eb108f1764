#include "app/engine.h"

#include "app/report.h"
#include "core/base/clock.h"
#include "core/reference/reference.h"

bool engine_init(Engine *engine, const Options *options, const Scene *scene, Error *err) {
    *engine = (Engine){.options = options, .scene = scene};
    if (options->live && options->quality.samples > 1)
        report_warning("--live draws one sample a frame, so --samples does nothing");
    if (options->live && options->shutter > 0)
        report_warning("--live draws one moment a frame, so --shutter does nothing");
    if (options->particles && !options->live)
        report_warning("particles are shed in live frames only, so --particles needs --live");
    if (options->faults && (!options->live || options->engine == ENGINE_REFERENCE))
        return error_input(err,
                           "--fault breaks the tree of live frames, so it needs --live and the "
                           "gpu engine");
    if (options->engine == ENGINE_REFERENCE)
        return !(options->transparent || options->particles || options->shutter > 0) ||
               error_input(err,
                           "the reference engine has no --transparent, --particles or --shutter");
    engine->context = context_create(options->device, err);
    if (!engine->context)
        return false;
    FilmDesc desc = options_film(options, engine->context, scene);
    engine->film = film_create(&desc, err);
    return engine->film != NULL;
}

void engine_finish(Engine *engine) {
    film_destroy(engine->film);
    context_destroy(engine->context);
}

static bool draw_reference(const Engine *engine, const Shot *shot, Picture *picture,
                           FilmStats *stats, Error *err) {
    const Options *options = engine->options;
    int samples = options->live ? 1 : options->quality.samples;
    double start = clock_seconds();
    bool ok = reference_render(engine->scene, shot, samples, picture, err);
    *stats = (FilmStats){.ms = 1000 * (clock_seconds() - start), .settled = true};
    return ok;
}

bool engine_draw(Engine *engine, const Shot *shot, const FilmQuality *quality, Picture *picture,
                 FilmStats *stats, Error *err) {
    if (!picture->rgba && !picture_init(picture, shot->lens.width, shot->lens.height, err))
        return false;
    if (!engine->film)
        return draw_reference(engine, shot, picture, stats, err);
    const Options *options = engine->options;
    bool ok = options->live ? film_live(engine->film, shot, picture, stats, err)
                            : film_settle(engine->film, shot, quality, picture, stats, err);
    return ok && context_check(engine->context, err);
}
