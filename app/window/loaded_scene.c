#include "app/window/loaded_scene.h"

#include <glib.h>
#include <malloc.h>
#include <stb_ds.h>

#include "core/base/files/file.h"
#include "core/grammar/parse.h"
#include "core/view/zoom/anchor.h"

// A view that is smaller than this share of its coordinates belongs to its call, not to the world.
static const double LEAST_WORLD_SHARE = 1e-3;
// Below this share, rounding has changed the view, or has put the eye on the target.
static const double LEAST_SHARE = 1e-9;

LoadedScene *loaded_scene_create(const char *name, const Options *options, const FileWatch *earlier,
                                 FileGuard *guard, Error *err) {
    FileWatch watch = {0};
    file_watch_add(&watch, name, earlier);
    Scene *scene = options_load_scene(options, name, false, guard, err);
    if (!scene || !scene_check_drawable(scene, err)) {
        scene_destroy(scene);
        arrfree(watch.files);
        return NULL;
    }
    FOR_EACH_OF (const NamedFile, file, scene->grammar->files, 0, arrlenu(scene->grammar->files))
        file_watch_add(&watch, scene->grammar->texts + file->path, earlier);
    if (scene->environment_file)
        file_watch_add(&watch, scene->environment_file, earlier);
    LoadedScene *loaded = g_new(LoadedScene, 1);
    *loaded = (LoadedScene){.name = g_intern_string(name),
                            .scene = scene,
                            .animated = animated_table_of(scene),
                            .watch = watch};
    root_finder_init(&loaded->finder, &loaded->animated);
    return loaded;
}

bool loaded_scene_attach(LoadedScene *loaded, Context *context, const Options *options,
                         Error *err) {
    RendererDesc desc = options_renderer(options, context, loaded->scene);
    loaded->renderer = renderer_create(&desc, err);
    return loaded->renderer != NULL;
}

void loaded_scene_destroy(LoadedScene *loaded) {
    if (!loaded)
        return;
    path_worker_destroy(loaded->worker);
    renderer_destroy(loaded->renderer);
    growth_finish(&loaded->growth);
    root_finder_finish(&loaded->finder);
    animated_table_finish(&loaded->animated);
    scene_destroy(loaded->scene);
    arrfree(loaded->watch.files);
    g_free(loaded);
    // What the driver held for the shaders is in pieces that free() does not give back.
    (void)malloc_trim(0);
}

// Not a number if there is no slider of the name in NAME=VALUE.
static double slider_value(const Grammar *grammar, const char *define) {
    size_t length = strcspn(define, "=");
    for (uint32_t i = 0; i < arrcount(grammar->sliders); i++) {
        const char *name = grammar->texts + grammar->sliders[i].name;
        if (strlen(name) == length && strncmp(name, define, length) == 0)
            return grammar->sliders[i].value;
    }
    return NAN;
}

static Grammar *parse_as_written(const char *name, const char *text, size_t length) {
    return text ? grammar_parse(name, text, length, &(GrammarDesc){0}, &(Error){0}) : NULL;
}

const char **loaded_scene_current_defines(const LoadedScene *loaded, const Options *options) {
    if (arrlenu(options->defines) == 0)
        return NULL;
    const Grammar *shown = loaded->scene->grammar;
    Grammar *before = NULL, *now = NULL;
    if (arrlen(shown->sliders) > 0) {
        size_t length = 0;
        g_autofree char *text = file_read(loaded->name, SOURCE_MAX_BYTES, &length, &(Error){0});
        before = parse_as_written(loaded->name, shown->source.text, shown->source.length);
        now = parse_as_written(loaded->name, text, length);
    }
    const char **current = NULL;
    for (size_t i = 0; i < arrlenu(options->defines); i++) {
        const char *define = options->defines[i];
        double was = before && now ? slider_value(before, define) : NAN;
        if (!now || isnan(was) || was == slider_value(now, define))
            arrput(current, define);
    }
    grammar_destroy(now);
    grammar_destroy(before);
    return current;
}

// Keeps `length` indices of the address, if the view is then over `share` of its coordinates.
static bool shorten(RootFinder *finder, double time, uint32_t length, double share,
                    Camera *camera) {
    Camera moved;
    // The shorter address has the same indices, so the camera still owns them.
    Address at = {camera->at.indices, length};
    if (!anchor_express(&finder->tree.chains, camera, &at, time, &moved, &(Error){0}) ||
        !(vec_length(vec_sub(moved.target, moved.eye)) > share * vec_length(moved.eye)))
        return false;
    *camera = moved;
    return true;
}

bool loaded_scene_has_call(LoadedScene *loaded, const Address *address) {
    return anchor_check(&loaded->finder.tree.chains, address, &(Error){0});
}

bool loaded_scene_carry_camera(LoadedScene *from, LoadedScene *to, double time, bool prefer_world,
                               Camera *camera) {
    if ((prefer_world && shorten(&from->finder, time, 0, LEAST_WORLD_SHARE, camera)) ||
        loaded_scene_has_call(to, &camera->at))
        return true;
    Address kept = camera->at;
    while (kept.length > 0 && !loaded_scene_has_call(to, &kept))
        kept.length--;
    if (!shorten(&from->finder, time, kept.length, LEAST_SHARE, camera))
        camera->at = kept;
    return false;
}
