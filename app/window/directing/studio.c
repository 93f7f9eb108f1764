#include "app/window/directing/studio.h"

#include "core/engine/aperture.h"
#include "core/engine/lights.h"
#include "core/grammar/lighting/formula.h"
#include "core/grammar/parse.h"
#include "core/view/camera_text.h"

void studio_finish(Studio *studio) {
    g_clear_pointer(&studio->as_written, grammar_destroy);
    variant_finish(&studio->variant);
}

static SceneDesc without_environment(const Studio *studio) {
    return (SceneDesc){options_grammar(studio->options), .no_environment = true};
}

// Defines that do not load are for the check of the whole path to report.
static const Scene *scene_of(Studio *studio, const PathKey *key) {
    g_auto(PathKey) shown = {0};
    for (size_t i = 0; i < arrlenu(studio->options->defines); i++)
        look_set_define(&shown, studio->options->defines[i]);
    g_auto(PathKey) other = look_copy_key(key);
    look_keep(&other, &shown, LOOK_ABSENT | LOOK_DIFFERENT);
    if (!variant_matches(&studio->variant, other.defines)) {
        SceneDesc desc = without_environment(studio);
        variant_finish(&studio->variant);
        (void)variant_init(&studio->variant, studio->scene, &desc, other.defines, &(Error){0});
    }
    return variant_or(&studio->variant, studio->scene);
}

static Shot own_shot(Studio *studio, const PathKey *key) {
    FramingDesc framing = studio->options->framing;
    Light *given = &framing.light;
    given->sun.given = given->fog.given = given->exposure.given = given->focus.given = false;
    const Scene *scene = scene_of(studio, key);
    Shot shot = *studio->shot;
    shot.pose = (Pose){key->camera, path_key_scene_time(key)};
    shot.light = framing_light(scene, &framing);
    shot.light.environment = studio->shot->light.environment;
    (void)light_at(scene->grammar, shot.pose.time, &shot.light, &(Error){0});
    return shot;
}

static SunSetting default_sun(void) {
    Shot plain = {.pose.camera = {.target = {0, 0, -1}, .up = CAMERA_DEFAULT_UP}};
    ViewRoots view = {0};
    KeyLight key;
    (void)lights_find_key(&(RootFinder){0}, &plain, &view, &key, &(Error){0});
    return lights_sun_of_key(&plain.pose.camera, &view, key.toward, true);
}

static PathKey own_light(Studio *studio, const PathKey *key) {
    Shot shot = own_shot(studio, key);
    Daylight day = lights_daylight(&shot, (KeyLight){0});
    PathKey own = look_of_light(&shot.light);
    if (!own.sun.given && !shot.light.lamp.given && day.has_key)
        own.sun = default_sun();
    if (!own.fog.given)
        own.fog = (FogSetting){true, day.fog, 0};
    own.exposure.given = true;
    Aperture aperture = aperture_of(&shot);
    own.focus = (NumberSetting){aperture.focus > 0, aperture.focus};
    return own;
}

static void add_own_sliders(Studio *studio, PathKey *own) {
    const Source *source = &studio->scene->grammar->source;
    if (!studio->as_written && !studio->scene->grammar->plant)
        studio->as_written =
            grammar_parse(source->name, source->text, source->length, NULL, &(Error){0});
    const Grammar *grammar = studio->as_written;
    for (uint32_t i = 0; grammar && i < arrcount(grammar->sliders); i++) {
        const Slider *slider = &grammar->sliders[i];
        g_autofree char *define = g_strdup_printf("%s=%s", grammar->texts + slider->name,
                                                  camera_text_exact(slider->value).text);
        look_set_define(own, define);
    }
}

void studio_complete(Studio *studio, PathKey *key, const PathKey *wanted) {
    g_auto(PathKey) lacked = look_copy_key(wanted);
    look_keep(&lacked, key, LOOK_ABSENT);
    // The sliders come first, since the scene's light may use them.
    g_auto(PathKey) own = {0};
    if (*lacked.defines)
        add_own_sliders(studio, &own);
    look_keep(&own, &lacked, LOOK_SAME | LOOK_DIFFERENT);
    look_fill(key, &own);
    if (!lacked.sun.given && !lacked.fog.given && !lacked.exposure.given && !lacked.focus.given)
        return;
    PathKey light = own_light(studio, key);
    look_keep(&light, &lacked, LOOK_SAME | LOOK_DIFFERENT);
    look_fill(key, &light);
}

bool studio_check(const Studio *studio, Path *path, Error *err) {
    SceneDesc desc = without_environment(studio);
    return path_check(path, studio->scene, &desc, &studio->shot->lens, err);
}

char *studio_format(Studio *studio, const PathKey *key) {
    return path_key_format(key->camera.at.length > 0 ? scene_of(studio, key) : studio->scene, key);
}
