#include "core/script/run/setup.h"

#include <stb_ds.h>

Setup setup_create(Context *context) {
    return (Setup){.framing = {.width = 192, .height = 108},
                   .samples = 1,
                   .bounces = DEFAULT_BOUNCES,
                   .fps = 60,
                   .renderer_desc.context = context};
}

static void drop_comparisons(Setup *setup) {
    drift_pair_clear(&setup->drift);
    g_clear_pointer(&setup->settled, drawn_frame_release);
}

static void drop_side_pictures(Setup *setup) {
    drop_comparisons(setup);
    g_clear_pointer(&setup->side_renderer, renderer_destroy);
}

static void unload_scene(Setup *setup) {
    drop_side_pictures(setup);
    for (EngineKind engine = 0; engine < ENGINE_KINDS; engine++)
        g_clear_pointer(&setup->renderers[engine], renderer_destroy);
    g_clear_pointer(&setup->scene, scene_destroy);
}

static void drop_scene(Setup *setup) {
    unload_scene(setup);
    g_clear_pointer(&setup->frame, drawn_frame_release);
    g_clear_pointer(&setup->before, drawn_frame_release);
}

void setup_finish(Setup *setup) {
    g_clear_pointer(&setup->flown_defines, g_string_chunk_free);
    drop_scene(setup);
    arrfree(setup->defines);
}

static void set_scene(Setup *setup, const Step *step) {
    drop_scene(setup);
    if (step->kind == STEP_SCENE) {
        setup->scene_name = step->name;
    } else if (step->kind == STEP_DEFINE && step->name) {
        arrput(setup->defines, step->name); // of two with one name, the later counts
    } else if (step->kind == STEP_DEFINE) {
        arrfree(setup->defines);
    } else if (step->kind == STEP_BUDGET) {
        setup->scene_desc.exact_budget = (size_t)step->number;
    } else {
        setup->scene_desc.grammar.seed_kind = SEED_SET;
        setup->scene_desc.grammar.seed = (uint32_t)(int64_t)step->number;
    }
}

static void set_view(Setup *setup, const Step *step) {
    FramingDesc *framing = &setup->framing;
    if (step->kind == STEP_SIZE) {
        framing->width = step->width;
        framing->height = step->height;
    } else if (step->kind == STEP_LENS) {
        framing->lens = (LensKind)step->choice;
        framing->has_lens = true;
    } else if (step->kind == STEP_FOV) {
        framing->fov = step->number;
        framing->has_fov = true;
        setup->camera.has_fov = false;
    } else if (step->kind == STEP_TILT) {
        framing->tilt = step->number;
        framing->has_tilt = true;
    } else if (step->kind == STEP_SHADE) {
        framing->shade = (ShadeMode)step->choice;
        framing->has_shade = true;
    } else if (step->kind == STEP_SAMPLES) {
        setup->samples = (int)step->number;
    } else if (step->kind == STEP_BOUNCES) {
        setup->bounces = (int)step->number;
    } else if (step->kind == STEP_TEMPORAL) {
        setup->temporal = step->choice;
    } else if (step->kind == STEP_TIME) {
        framing->time = step->number;
    } else if (step->kind == STEP_FPS) {
        setup->fps = step->number;
    } else {
        setup->camera = step->camera;
        setup->up_is_given = step->camera.has_up;
    }
}

static void set_renderer(Setup *setup, const Step *step) {
    Renderer **gpu = &setup->renderers[ENGINE_GPU];
    if (step->kind == STEP_ENGINE) {
        setup->renderer_desc.engine = (EngineKind)step->choice;
    } else if (step->kind == STEP_NODES) {
        setup->renderer_desc.slots = (uint32_t)step->number;
        g_clear_pointer(gpu, renderer_destroy);
    } else if (step->kind == STEP_FAULT) {
        setup->renderer_desc.faults = step->faults;
        g_clear_pointer(gpu, renderer_destroy);
    } else if (*gpu) {
        renderer_reset(*gpu);
    }
}

static bool set_light(Light *light, const Step *step, Error *err) {
    light_forget(light, (LightWord)step->choice);
    return step->light.length == 0 || light_parse(light, (LightWord)step->choice, step->light, err);
}

bool setup_apply(Setup *setup, const Step *step, Error *err) {
    drop_side_pictures(setup);
    if (step->kind <= STEP_BUDGET)
        set_scene(setup, step);
    else if (step->kind <= STEP_CAMERA)
        set_view(setup, step);
    else if (step->kind == STEP_ENVIRONMENT)
        setup->framing.light.environment = step->environment;
    else if (step->kind >= STEP_ENGINE)
        set_renderer(setup, step);
    return step->kind != STEP_LIGHT || set_light(&setup->framing.light, step, err);
}

static Renderer *create_renderer(const Setup *setup, EngineKind engine, Error *err) {
    RendererDesc desc = setup->renderer_desc;
    desc.engine = engine;
    desc.scene = setup->scene;
    return renderer_create(&desc, err);
}

static Renderer *get_renderer(Setup *setup, EngineKind engine, Error *err) {
    if (!setup->renderers[engine])
        setup->renderers[engine] = create_renderer(setup, engine, err);
    return setup->renderers[engine];
}

bool setup_load(Setup *setup, Notes *notes, Error *err) {
    setup->scene_desc.grammar.defines = setup->defines;
    setup->scene_desc.grammar.define_count = arrlenu(setup->defines);
    setup->scene_desc.grammar.notes = notes;
    setup->scene = scene_load(setup->scene_name, &setup->scene_desc, err);
    return setup->scene && get_renderer(setup, ENGINE_REFERENCE, err);
}

// Returns whether that changes its value.
static bool set_define(Setup *setup, const char *define) {
    size_t last = arrlenu(setup->defines);
    while (last > 0 && strncmp(setup->defines[last - 1], define, strcspn(define, "=") + 1) != 0)
        last--;
    if (last > 0 && strcmp(setup->defines[last - 1], define) == 0)
        return false;
    if (last > 0)
        arrdel(setup->defines, last - 1);
    if (!setup->flown_defines)
        setup->flown_defines = g_string_chunk_new(256);
    arrput(setup->defines, g_string_chunk_insert_const(setup->flown_defines, define));
    return true;
}

static bool follow_defines(Setup *setup, const Path *path, double time, Error *err) {
    g_auto(GStrv) defines = path_defines(path, time);
    bool changed = false;
    for (char **define = defines; *define; define++)
        changed |= set_define(setup, *define);
    if (!changed)
        return true;
    unload_scene(setup);
    if (setup->frame) // it stays for flicker, but its reference is of another scene
        picture_finish(&setup->frame->exact);
    return setup_load(setup, NULL, err);
}

bool setup_follow_path(Setup *setup, const Path *path, double time, Shot *shot, Error *err) {
    FramingDesc desc = setup->framing;
    desc.fov = setup->camera.has_fov ? setup->camera.fov : desc.fov;
    desc.has_fov |= setup->camera.has_fov;
    if (!follow_defines(setup, path, time, err) || !framing_look(setup->scene, &desc, shot, err))
        return false;
    double fov = shot->lens.fov;
    if (!path_place(path, setup->scene, time, fov, shot, err))
        return path_blame(path, time, err);
    setup->path_sets_fov = shot->lens.fov != fov;
    Light light = path_light(path, &shot->light);
    light_override(&setup->framing.light, &light);
    if (light.sun.given || light.fog.given || light.exposure.given || light.focus.given)
        drop_comparisons(setup);
    return true;
}

bool setup_shot(const Setup *setup, const CameraText *camera, Shot *shot, Error *err) {
    FramingDesc desc = setup->framing;
    desc.at = camera->has_at ? &camera->camera.at : NULL;
    desc.eye = camera->camera.eye;
    desc.target = camera->camera.target;
    desc.up = camera->camera.up;
    desc.fov = camera->has_fov ? camera->fov : desc.fov;
    desc.has_eye = camera->has_eye;
    desc.has_target = camera->has_target;
    desc.has_up = camera->has_up;
    desc.has_fov |= camera->has_fov;
    return framing_shot(setup->scene, &desc, shot, err);
}

bool setup_has_own_up(const Setup *setup) {
    return framing_has_own_up(setup->scene, &(FramingDesc){.has_up = setup->up_is_given});
}

void setup_move_camera(Setup *setup, const Camera *camera) {
    CameraText *text = &setup->camera;
    text->camera = (Camera){camera->eye, camera->target, camera->up, text->camera.at};
    text->has_eye = text->has_target = text->has_up = true;
}

bool setup_draw(Setup *setup, const Shot *shot, FrameMode mode, Error *err) {
    FrameDesc desc = {.mode = mode,
                      .shot = *shot,
                      .samples = setup->samples,
                      .temporal = mode == FRAME_LIVE && setup->temporal,
                      .bounces = setup->bounces};
    Renderer *renderer = get_renderer(setup, setup->renderer_desc.engine, err);
    drawn_frame_release(setup->before);
    setup->before = setup->frame;
    setup->frame = renderer ? drawn_frame_draw(renderer, &desc, err) : NULL;
    // A camera that stands still needs the reference only once.
    if (setup->frame && setup->before && drawn_frame_same_shot(setup->frame, setup->before)) {
        setup->frame->exact = setup->before->exact;
        setup->before->exact = (Picture){0};
    }
    return setup->frame != NULL;
}

// Draws the pictures that `frame` is compared with.
static Renderer *get_side_renderer(Setup *setup, Error *err) {
    EngineKind engine = setup->renderer_desc.engine;
    if (setup->frame->mode != FRAME_LIVE)
        return setup->renderers[engine];
    if (!setup->side_renderer)
        setup->side_renderer = create_renderer(setup, engine, err);
    return setup->side_renderer;
}

bool setup_draw_drift(Setup *setup, Error *err) {
    Renderer *renderer = get_side_renderer(setup, err);
    return renderer && drift_pair_draw(&setup->drift, renderer, setup->frame, setup->samples,
                                       setup->bounces, err);
}

bool setup_draw_settled(Setup *setup, Error *err) {
    DrawnFrame *frame = setup->frame;
    if (setup->settled && drawn_frame_same_shot(setup->settled, frame))
        return true;
    g_clear_pointer(&setup->settled, drawn_frame_release);
    // One sample is the default of scripts, and makes no finished picture.
    FrameDesc desc = {.shot = frame->shot,
                      .samples = setup->samples == 1 ? 0 : setup->samples,
                      .bounces = setup->bounces};
    Renderer *renderer = get_side_renderer(setup, err);
    if (frame->mode == FRAME_SETTLED && desc.samples == setup->samples)
        setup->settled = drawn_frame_share(frame);
    else if (renderer)
        setup->settled = drawn_frame_draw(renderer, &desc, err);
    return setup->settled != NULL;
}
