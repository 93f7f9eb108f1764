#include "core/script/studio.h"

#include <stb_ds.h>
#include <string.h>

#include "core/reference/reference.h"

void studio_init(Studio *studio, Context *context) {
    *studio = (Studio){.context = context,
                       .framing = {.width = 192, .height = 108},
                       .quality = {.samples = 1},
                       .fps = 60};
}

static void drop_film(Studio *studio) {
    film_destroy(studio->film);
    studio->film = NULL;
}

static void drop_scene(Studio *studio) {
    frame_finish(&studio->frame);
    frame_finish(&studio->before);
    drop_film(studio);
    scene_destroy(studio->scene);
    studio->scene = NULL;
}

void studio_finish(Studio *studio) {
    drop_scene(studio);
    arrfree(studio->defines);
    address_finish(&studio->camera.camera.at);
}

static void define(Studio *studio, const char *text) {
    if (!text) {
        arrfree(studio->defines);
        return;
    }
    for (size_t i = 0; i < arrlenu(studio->defines); i++)
        if (strncmp(studio->defines[i], text, strcspn(text, "=") + 1) == 0) {
            studio->defines[i] = text;
            return;
        }
    arrput(studio->defines, text);
}

static void choose_scene(Studio *studio, const Step *step) {
    studio->scene_is_stale = true;
    if (step->kind == STEP_SCENE) {
        studio->scene_name = step->name;
    } else if (step->kind == STEP_DEFINE) {
        define(studio, step->name);
    } else if (step->kind == STEP_BUDGET) {
        studio->scene_desc.exact_budget = (size_t)step->number;
    } else {
        studio->scene_desc.seed_kind = SEED_SET;
        studio->scene_desc.seed = (uint32_t)(int64_t)step->number;
    }
}

static bool set_camera(Studio *studio, CameraText camera, Error *err) {
    Address copy = {0};
    if (!address_copy(&copy, &camera.camera.at, err))
        return false;
    address_finish(&studio->camera.camera.at);
    studio->camera = camera;
    studio->camera.camera.at = copy;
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

static void set_tree(Studio *studio, const Step *step) {
    if (step->kind == STEP_RESET) {
        if (studio->film)
            film_reset(studio->film);
        return;
    }
    drop_film(studio);
    if (step->kind == STEP_NODES)
        studio->slots = (uint32_t)step->number;
    else
        studio->faults = step->choice ? studio->faults | 1U << (step->choice - 1) : 0;
}

bool studio_set(Studio *studio, const Step *step, Error *err) {
    if (step->kind == STEP_CAMERA)
        return set_camera(studio, step->camera, err);
    if (step->kind <= STEP_BUDGET)
        choose_scene(studio, step);
    else if (step->kind >= STEP_NODES)
        set_tree(studio, step);
    else if (step->kind == STEP_SAMPLES)
        studio->quality.samples = (int)step->number;
    else if (step->kind == STEP_FPS)
        studio->fps = step->number;
    else if (step->kind == STEP_ENGINE)
        studio->engine = step->choice;
    else
        set_framing(&studio->framing, step);
    if (step->kind == STEP_FOV)
        studio->camera.has_fov = false;
    return true;
}

static bool load_scene(Studio *studio, Error *err) {
    if (!studio->scene_is_stale)
        return true;
    drop_scene(studio);
    studio->scene_desc.defines = studio->defines;
    studio->scene_desc.define_count = arrlenu(studio->defines);
    studio->scene = scene_load(studio->scene_name, &studio->scene_desc, err);
    studio->scene_is_stale = !studio->scene;
    return studio->scene != NULL;
}

bool studio_shot(Studio *studio, Shot *shot, Error *err) {
    const CameraText *text = &studio->camera;
    FramingDesc desc = studio->framing;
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
    return load_scene(studio, err) && framing_shot(studio->scene, &desc, shot, err);
}

bool studio_stay(Studio *studio, const Shot *shot, bool with_fov, Error *err) {
    studio->framing.time = shot->time;
    CameraText camera = {shot->camera, shot->lens.fov, true, true, true, with_fov, true};
    return set_camera(studio, camera, err);
}

static bool draw_on_gpu(Studio *studio, bool live, Error *err) {
    FilmDesc desc = {.context = studio->context,
                     .scene = studio->scene,
                     .slots = studio->slots,
                     .faults = studio->faults};
    if (!studio->film)
        studio->film = film_create(&desc, err);
    if (!studio->film)
        return false;
    Frame *frame = &studio->frame;
    bool drawn = live ? film_live(studio->film, &frame->shot, &frame->picture, &frame->stats, err)
                      : film_settle(studio->film, &frame->shot, &studio->quality, &frame->picture,
                                    &frame->stats, err);
    return drawn && context_check(studio->context, err);
}

bool studio_draw(Studio *studio, const Shot *shot, bool live, Error *err) {
    Frame older = studio->before, *frame = &studio->frame;
    studio->before = studio->frame;
    studio->frame = older;
    if (!frame_prepare(frame, shot, err))
        return false;
    if (studio->engine == SCRIPT_ENGINE_GPU)
        return draw_on_gpu(studio, live, err);
    frame->stats.settled = true;
    return reference_render(studio->scene, shot, studio->quality.samples, &frame->picture, err);
}
