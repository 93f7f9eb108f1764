#include "app/window/loaded_scene.h"

#include <malloc.h>
#include <stb_ds.h>
#include <string.h>

#include "core/base/files/file.h"
#include "core/grammar/parse.h"
#include "core/view/zoom/anchor.h"

// A view that is smaller than this share of its coordinates belongs to its call, not to the world.
static const double LEAST_WORLD_SHARE = 1e-3;
// Below this share, rounding has changed the view, or has put the eye on the target.
static const double LEAST_SHARE = 1e-9;

bool document_open(Document *document, const char *name, const Options *options, Guard *guard,
                   Error *err) {
    *document = (Document){.scene = options_load_scene(options, name, false, guard, err)};
    if (!document->scene)
        return false;
    document->animated = malloc(sizeof *document->animated);
    if (!document->animated) {
        document_close(document);
        return error_out_of_memory(err);
    }
    *document->animated = animated_table_of(document->scene);
    document->finder = root_finder_create(document->animated, err);
    if (document->finder)
        return true;
    document_close(document);
    return false;
}

bool document_attach(Document *document, Context *context, const Options *options, Error *err) {
    RendererDesc desc = options_renderer(options, context, document->scene);
    document->renderer = renderer_create(&desc, err);
    return document->renderer != NULL;
}

void document_close(Document *document) {
    renderer_destroy(document->renderer);
    root_finder_destroy(document->finder);
    if (document->animated)
        animated_table_finish(document->animated);
    free(document->animated);
    scene_destroy(document->scene);
    *document = (Document){0};
    // What the driver held for the film's shaders is in pieces that free() does not give back.
    (void)malloc_trim(0);
}

// Not a number if there is no slider of the name in NAME=VALUE.
static double slider_value(const Grammar *grammar, const char *define) {
    size_t length = strcspn(define, "=");
    for (uint32_t i = 0; i < grammar->slider_count; i++) {
        const char *name = grammar->texts + grammar->sliders[i].name;
        if (strlen(name) == length && strncmp(name, define, length) == 0)
            return grammar->sliders[i].value;
    }
    return NAN;
}

static Grammar *parse_as_written(const char *name, const char *text, size_t length) {
    return text ? grammar_parse(name, text, length, &(GrammarDesc){0}, &(Error){0}) : NULL;
}

const char **document_current_defines(const Document *document, const char *name,
                                      const Options *options) {
    if (arrlenu(options->defines) == 0)
        return NULL;
    const Source *shown = &scene_grammar(document->scene)->source;
    size_t length = 0;
    char *text = file_read(name, SOURCE_MAX_BYTES, &length, &(Error){0});
    Grammar *before = parse_as_written(name, shown->text, shown->length);
    Grammar *now = parse_as_written(name, text, length);
    const char **current = NULL;
    for (size_t i = 0; i < arrlenu(options->defines); i++) {
        const char *define = options->defines[i];
        double was = before && now ? slider_value(before, define) : NAN;
        if (isnan(was) || was == slider_value(now, define))
            arrput(current, define);
    }
    grammar_destroy(now);
    grammar_destroy(before);
    free(text);
    return current;
}

// Keeps `length` indices of the address, if the view is then over `share` of its coordinates.
static bool shorten(RootFinder *finder, double time, uint32_t length, double share,
                    Camera *camera) {
    Camera moved;
    // The shorter address has the same indices, so the camera still owns them.
    Address at = {camera->at.indices, length};
    if (!anchor_express(root_finder_chains(finder), camera, &at, time, &moved, &(Error){0}) ||
        !(vec_length(vec_sub(moved.target, moved.eye)) > share * vec_length(moved.eye)))
        return false;
    *camera = moved;
    return true;
}

bool document_has_call(const Document *document, const Address *address) {
    return anchor_check(root_finder_chains(document->finder), address, &(Error){0});
}

bool document_carry_camera(const Document *from, const Document *to, double time, bool prefer_world,
                           Camera *camera) {
    if ((prefer_world && shorten(from->finder, time, 0, LEAST_WORLD_SHARE, camera)) ||
        document_has_call(to, &camera->at))
        return true;
    Address kept = camera->at;
    while (kept.length > 0 && !document_has_call(to, &kept))
        kept.length--;
    if (!shorten(from->finder, time, kept.length, LEAST_SHARE, camera))
        camera->at = kept;
    return false;
}
