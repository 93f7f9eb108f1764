#include "core/script/run/setup.h"

#include <stb_ds.h>

void rig_init(Rig *rig, Context *context) {
    *rig = (Rig){
        .context = context, .framing = {.width = 192, .height = 108}, .samples = 1, .fps = 60};
}

static void drop_renderer(Rig *rig, EngineKind engine) {
    renderer_destroy(rig->renderers[engine]);
    rig->renderers[engine] = NULL;
}

static Renderer *get_renderer(Rig *rig, EngineKind engine, Error *err) {
    RendererDesc desc = {.engine = engine,
                         .scene = rig->scene,
                         .context = rig->context,
                         .slots = rig->slots,
                         .faults = rig->faults};
    if (!rig->renderers[engine])
        rig->renderers[engine] = renderer_create(&desc, err);
    return rig->renderers[engine];
}

static void drop_scene(Rig *rig) {
    snap_finish(&rig->frame);
    snap_finish(&rig->before);
    for (EngineKind engine = 0; engine < ENGINE_KINDS; engine++)
        drop_renderer(rig, engine);
    scene_destroy(rig->scene);
    rig->scene = NULL;
}

void rig_finish(Rig *rig) {
    drop_scene(rig);
    arrfree(rig->defines);
    address_finish(&rig->camera.camera.at);
}

static void choose_scene(Rig *rig, const Step *step) {
    rig->scene_is_stale = true;
    if (step->kind == STEP_SCENE) {
        rig->scene_name = step->name;
    } else if (step->kind == STEP_DEFINE && step->name) {
        arrput(rig->defines, step->name); // of two with one name, the later counts
    } else if (step->kind == STEP_DEFINE) {
        arrfree(rig->defines);
    } else if (step->kind == STEP_BUDGET) {
        rig->scene_desc.exact_budget = (size_t)step->number;
    } else {
        rig->scene_desc.seed_kind = SEED_SET;
        rig->scene_desc.seed = (uint32_t)(int64_t)step->number;
    }
}

static bool set_camera(Rig *rig, CameraText camera, Error *err) {
    Address copy = {0};
    if (!address_copy(&copy, &camera.camera.at, err))
        return false;
    address_finish(&rig->camera.camera.at);
    rig->camera = camera;
    rig->camera.camera.at = copy;
    return true;
}

static void set_framing(FramingDesc *framing, const Step *step) {
    if (step->kind == STEP_SIZE) {
        framing->width = step->width;
        framing->height = step->height;
    } else if (step->kind == STEP_LENS) {
        framing->lens = (LensKind)step->choice;
        framing->has_lens = true;
    } else if (step->kind == STEP_FOV) {
        framing->fov = step->number;
        framing->has_fov = true;
    } else if (step->kind == STEP_TILT) {
        framing->tilt = step->number;
        framing->has_tilt = true;
    } else if (step->kind == STEP_SHADE) {
        framing->shade = (ShadeMode)step->choice;
        framing->has_shade = true;
    } else if (step->kind == STEP_TIME) {
        framing->time = step->number;
    }
}

static void set_tree(Rig *rig, const Step *step) {
    if (step->kind == STEP_RESET) {
        if (rig->renderers[ENGINE_GPU])
            renderer_reset(rig->renderers[ENGINE_GPU]);
        return;
    }
    drop_renderer(rig, ENGINE_GPU);
    if (step->kind == STEP_NODES)
        rig->slots = (uint32_t)step->number;
    else
        rig->faults = step->faults;
}

static bool set_light(Rig *rig, const Step *step, Error *err) {
    light_forget(&rig->framing.light, (LightWord)step->choice);
    return step->light.length == 0 ||
           light_parse(&rig->framing.light, (LightWord)step->choice, step->light, err);
}

bool rig_set(Rig *rig, const Step *step, Error *err) {
    if (step->kind == STEP_CAMERA)
        return set_camera(rig, step->camera, err);
    if (step->kind == STEP_LIGHT)
        return set_light(rig, step, err);
    if (step->kind <= STEP_BUDGET)
        choose_scene(rig, step);
    else if (step->kind >= STEP_NODES)
        set_tree(rig, step);
    else if (step->kind == STEP_SAMPLES)
        rig->samples = (int)step->number;
    else if (step->kind == STEP_FPS)
        rig->fps = step->number;
    else if (step->kind == STEP_ENGINE)
        rig->engine = (EngineKind)step->choice;
    else
        set_framing(&rig->framing, step);
    if (step->kind == STEP_FOV)
        rig->camera.has_fov = false;
    return true;
}

bool rig_load(Rig *rig, Notes *notes, Error *err) {
    if (!rig->scene_is_stale)
        return true;
    drop_scene(rig);
    rig->scene_desc.defines = rig->defines;
    rig->scene_desc.define_count = arrlenu(rig->defines);
    rig->scene_desc.notes = notes;
    rig->scene = scene_load(rig->scene_name, &rig->scene_desc, err);
    rig->scene_is_stale = !rig->scene;
    return rig->scene && get_renderer(rig, ENGINE_REFERENCE, err);
}

bool rig_shot(Rig *rig, Shot *shot, Error *err) {
    const CameraText *text = &rig->camera;
    FramingDesc desc = rig->framing;
    desc.at = text->has_at ? &text->camera.at : NULL;
    desc.eye = text->camera.eye;
    desc.target = text->camera.target;
    desc.up = text->camera.up;
    desc.has_eye = text->has_eye;
    desc.has_target = text->has_target;
    desc.has_up = text->has_up;
    if (text->has_fov) {
        desc.fov = text->fov;
        desc.has_fov = true;
    }
    return framing_shot(rig->scene, &desc, shot, err);
}

bool rig_stay(Rig *rig, const Shot *shot, bool with_fov, Error *err) {
    rig->framing.time = shot->pose.time;
    CameraText camera = {shot->pose.camera, shot->lens.fov, true, true, true, with_fov, true};
    return set_camera(rig, camera, err);
}

bool rig_draw(Rig *rig, const Shot *shot, bool live, Error *err) {
    Snap older = rig->before, *frame = &rig->frame;
    rig->before = rig->frame;
    rig->frame = older;
    FrameDesc desc = {
        .mode = live ? FRAME_LIVE : FRAME_SETTLED, .shot = *shot, .samples = rig->samples};
    Renderer *renderer = get_renderer(rig, rig->engine, err);
    return renderer && snap_prepare(frame, shot, err) &&
           renderer_draw(renderer, &desc, &frame->picture, &frame->stats, err);
}
