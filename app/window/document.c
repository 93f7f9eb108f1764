#include "app/window/document.h"

#include "app/report.h"
#include "core/view/anchor.h"

// A view that is smaller than this share of its coordinates belongs to its call, not to the world.
static const double LEAST_WORLD_SHARE = 1e-3;

bool document_open(Document *document, const char *name, const Options *options, Error *err) {
    SceneDesc desc = options_scene(options);
    *document = (Document){.scene = scene_load(name, &desc, err)};
    if (!document->scene)
        return false;
    report_notes(name, scene_notes(document->scene), options->quiet);
    document->stage = stage_create(document->scene, err);
    if (document->stage)
        return true;
    document_close(document);
    return false;
}

bool document_attach(Document *document, Context *context, const Options *options, Error *err) {
    FilmDesc desc = options_film(options, context, document->scene);
    document->film = film_create(&desc, err);
    return document->film != NULL;
}

void document_close(Document *document) {
    film_destroy(document->film);
    stage_destroy(document->stage);
    scene_destroy(document->scene);
    *document = (Document){0};
}

static bool suits_world(Stage *stage, const Camera *camera, double time) {
    Camera world;
    return anchor_express(stage, camera, &(Address){0}, time, &world, &(Error){0}) &&
           vec_length(vec_sub(world.target, world.eye)) > LEAST_WORLD_SHARE * vec_length(world.eye);
}

bool document_carry_camera(const Document *from, const Document *to, double time, bool prefer_world,
                           Camera *camera, Error *err) {
    Address kept = camera->at;
    if (prefer_world && suits_world(from->stage, camera, time))
        kept.length = 0;
    while (kept.length > 0 && !anchor_check(to->stage, &kept, &(Error){0}))
        kept.length--;
    // The shorter address has the same indices, so the camera still owns them.
    return kept.length == camera->at.length ||
           anchor_express(from->stage, camera, &kept, time, camera, err);
}
