#include "app/options/options.h"

#include <stb_ds.h>

#include "app/report.h"
#include "core/scene/animated_table.h"

static const Size DEFAULT_SIZES[LENS_KINDS] = {
    [LENS_PERSPECTIVE] = {1280, 720},
    [LENS_FISHEYE360] = {1280, 720},
    [LENS_DOME] = {1024, 1024},
    [LENS_EQUIRECT] = {2048, 1024},
};

void options_finish(Options *options) {
    arrfree(options->defines);
    address_finish(&options->at);
}

Context *options_open_context(const Options *options, ContextKind kind, Error *err) {
    Context *context = context_create(options->device, kind, err);
    if (context)
        options_note_software(options, context);
    return context;
}

void options_note_software(const Options *options, const Context *context) {
    const ContextDevice *device = context_device(context);
    if (device->software && options->device == CONTEXT_ANY_DEVICE && !options->quiet)
        report_note("drawing in software, with %s, which is slow; 'thicket devices' lists the "
                    "devices",
                    device->renderer);
}

GrammarDesc options_grammar(const Options *options) {
    GrammarDesc desc = {options->has_seed ? SEED_SET : SEED_DEFAULT, options->seed,
                        options->defines, arrlenu(options->defines), NULL};
    if (options->has_toolbar_seed) {
        desc.seed_kind = SEED_TOOLBAR;
        desc.seed = options->toolbar_seed;
    }
    return desc;
}

RendererDesc options_renderer(const Options *options, Context *context, const Scene *scene) {
    return (RendererDesc){.engine = options->engine,
                          .context = context,
                          .scene = scene,
                          .slots = options->nodes,
                          .timed = options->stats || options->trace,
                          .faults = options->faults,
                          .tile_side = options->tile,
                          .transparent = options->transparent,
                          .particles = options->particles,
                          .motion_blur = options->shutter > 0};
}

Scene *options_load_scene(const Options *options, const char *name, bool count_only,
                          FileGuard *guard, Error *err) {
    Notes notes = {0};
    SceneDesc desc = {options_grammar(options), .count_only = count_only};
    desc.grammar.notes = &notes;
    Scene *scene = scene_load(name, &desc, err);
    for (size_t i = 0; i < notes.count; i++)
        report_scene_note(name, &notes.items[i], options->quiet);
    if (scene && scene_guard_inputs(scene, guard, err) &&
        (!options->has_time || scene_check_time(scene, options->framing.time, err)))
        return scene;
    scene_destroy(scene);
    return NULL;
}

static bool shot_of_default_size(FramingDesc framing, LensKind lens, const Scene *scene, Shot *shot,
                                 Error *err) {
    framing.width = DEFAULT_SIZES[lens].width;
    framing.height = DEFAULT_SIZES[lens].height;
    return framing_shot(scene, &framing, shot, err);
}

bool options_shot(const FramingDesc *framing, const Scene *scene, Shot *shot, Error *err) {
    if (framing->width > 0)
        return framing_shot(scene, framing, shot, err);
    if (!shot_of_default_size(*framing, framing->lens, scene, shot, err))
        return false;
    if (shot->lens.kind == framing->lens)
        return true;
    // The file chose the lens, and the default size follows it.
    address_finish(&shot->pose.camera.at);
    return shot_of_default_size(*framing, shot->lens.kind, scene, shot, err);
}
