#include "core/script/rig.h"

#include <stb_ds.h>

#include "core/reference/reference.h"

void rig_init(Rig *rig, Context *context) {
    *rig = (Rig){.context = context,
                 .framing = {.width = 192, .height = 108},
                 .quality = {.samples = 1},
                 .fps = 60};
}

static void drop_film(Rig *rig) {
    film_destroy(rig->film);
    rig->film = NULL;
}

static void drop_scene(Rig *rig) {
    snap_finish(&rig->frame);
    snap_finish(&rig->before);
    drop_film(rig);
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
        if (rig->film)
            film_reset(rig->film);
        return;
    }
    drop_film(rig);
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
        rig->quality.samples = (int)step->number;
    else if (step->kind == STEP_FPS)
        rig->fps = step->number;
    else if (step->kind == STEP_ENGINE)
        rig->engine = step->choice;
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
    return rig->scene != NULL;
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

static bool draw_on_gpu(Rig *rig, bool live, Error *err) {
    FilmDesc desc = {
        .context = rig->context, .scene = rig->scene, .slots = rig->slots, .faults = rig->faults};
    if (!rig->film)
        rig->film = film_create(&desc, err);
    if (!rig->film)
        return false;
    Snap *frame = &rig->frame;
    bool drawn = live ? film_live(rig->film, &frame->shot, &frame->picture, &frame->stats, err)
                      : film_settle(rig->film, &frame->shot, &rig->quality, &frame->picture,
                                    &frame->stats, err);
    return drawn && context_check(rig->context, err);
}

bool rig_draw(Rig *rig, const Shot *shot, bool live, Error *err) {
    Snap older = rig->before, *frame = &rig->frame;
    rig->before = rig->frame;
    rig->frame = older;
    if (!snap_prepare(frame, shot, err))
        return false;
    if (rig->engine == SCRIPT_ENGINE_GPU)
        return draw_on_gpu(rig, live, err);
    frame->stats.settled = true;
    return reference_render(rig->scene, shot, rig->quality.samples, &frame->picture, err);
}
