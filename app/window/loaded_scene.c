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

static const char *wanted_environment(const Scene *scene, const Options *options) {
    TextSetting named = scene->settings->environment;
    if (options->environment || !named.given || options_scene(options).no_environment)
        return options->environment;
    return scene->grammar->texts + named.text;
}

// A large one takes seconds to read, and every step of a slider is a reload.
static bool can_lend_environment(const LoadedScene *earlier) {
    return earlier && earlier->scene->environment && file_watch_is_current(&earlier->environment);
}

// Of a scene that was loaded without one. False if it needs another than that of `earlier`.
static bool can_borrow_environment(const Scene *scene, const Options *options,
                                   const LoadedScene *earlier) {
    const char *file = wanted_environment(scene, options);
    return !file || g_strcmp0(file, earlier->scene->environment_file) == 0;
}

static Scene *load_scene(const char *name, const Options *options, const LoadedScene *earlier,
                         FileGuard *guard, Error *err) {
    if (can_lend_environment(earlier)) {
        Options bare = *options;
        bare.environment = NULL;
        bare.framing.light.sky.given = true; // which takes the place of the scene's own
        Scene *scene = options_load_scene(&bare, name, false, guard, err);
        if (!scene || can_borrow_environment(scene, options, earlier))
            return scene;
        scene_destroy(scene);
    }
    return options_load_scene(options, name, false, guard, err);
}

// Takes over the scene, which may be NULL, and the watch.
static LoadedScene *wrap(const char *name, Scene *scene, const Options *options, FileWatch watch,
                         const LoadedScene *earlier, Error *err) {
    if (!scene || !scene_check_drawable(scene, err)) {
        scene_destroy(scene);
        arrfree(watch.files);
        return NULL;
    }
    const FileWatch *known = earlier ? &earlier->watch : NULL;
    FOR_EACH_OF (const NamedFile, file, scene->grammar->files, 0, arrlenu(scene->grammar->files))
        file_watch_add(&watch, scene->grammar->texts + file->path, known);
    LoadedScene *loaded = g_new(LoadedScene, 1);
    *loaded = (LoadedScene){
        .name = g_intern_string(name), .scene = scene, .animated = animated_table_of(scene)};
    const char *environment = wanted_environment(scene, options);
    if (environment)
        loaded->environment = file_watch_add(&watch, environment, known);
    loaded->watch = watch;
    root_finder_init(&loaded->finder, &loaded->animated);
    return loaded;
}

LoadedScene *loaded_scene_create(const char *name, const Options *options,
                                 const LoadedScene *earlier, FileGuard *guard, Error *err) {
    FileWatch watch = {0};
    file_watch_add(&watch, name, earlier ? &earlier->watch : NULL);
    return wrap(name, load_scene(name, options, earlier, guard, err), options, watch, earlier, err);
}

bool loaded_scene_attach(LoadedScene *loaded, Context *context, const Options *options,
                         Error *err) {
    RendererDesc desc = options_renderer(options, context, loaded->scene);
    desc.programs = loaded->growth.programs;
    loaded->renderer = renderer_create(&desc, err);
    return loaded->renderer != NULL;
}

LoadedScene *loaded_scene_vary(LoadedScene *earlier, const Options *options, Context *context,
                               Error *err) {
    FileWatch watch = {.looked_at = earlier->watch.looked_at};
    for (size_t i = 0; i < arrlenu(earlier->watch.files); i++)
        arrput(watch.files, earlier->watch.files[i]);
    SceneDesc desc = {options_grammar(options), .no_environment = true};
    Scene *scene = scene_load(earlier->name, &desc, err);
    if (scene && !can_borrow_environment(scene, options, earlier)) {
        scene_destroy(scene);
        desc = options_scene(options);
        scene = scene_load(earlier->name, &desc, err);
    }
    LoadedScene *loaded = wrap(earlier->name, scene, options, watch, earlier, err);
    if (!loaded || !context)
        return loaded;
    ProgramCache **programs = &earlier->growth.programs;
    loaded->growth.programs = *programs ? g_steal_pointer(programs) : program_cache_create();
    if (loaded_scene_attach(loaded, context, options, err))
        return loaded;
    *programs = g_steal_pointer(&loaded->growth.programs);
    loaded_scene_destroy(loaded);
    return NULL;
}

void loaded_scene_replace(LoadedScene **loaded, LoadedScene *next) {
    Scene *from = (*loaded)->scene, *to = next->scene;
    if (next->environment.path && !to->environment) {
        to->environment = g_steal_pointer(&from->environment);
        to->environment_file = g_steal_pointer(&from->environment_file);
        ((Settings *)to->settings)->light.environment = to->environment;
        next->environment = (*loaded)->environment;
    }
    loaded_scene_destroy(*loaded);
    *loaded = next;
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
