#include "core/grammar/settings.h"

#include <stdlib.h>
#include <string.h>

const char *const TRUTH_NAMES[] = {"false", "true", NULL};

Settings settings_default(void) {
    return (Settings){
        .max_generations.value = DEFAULT_MAX_GENERATIONS,
        .max_objects.value = DEFAULT_MAX_OBJECTS,
        .translation.value = {0, 0, -20},
        .rotation.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .scale.value = 0.4,
        .perspective_angle.value = 22,
        .up.value = {0, 1, 0},
        .fov.value = 60,
        .light.shadows.value = true,
        .light.sun_size.value = 4,
        .light.fog.value = 0.06,
        .light.phong.value = {0.6, 0.6, 0.6},
    };
}

#define MEMBER(name)                                                                               \
    { offsetof(Light, name), sizeof((Light *)0)->name }

static const struct {
    size_t offset, size;
} LIGHT_MEMBERS[LIGHT_WORDS] = {
    [LIGHT_SUN] = MEMBER(sun),
    [LIGHT_LAMP] = MEMBER(lamp),
    [LIGHT_SHADOWS] = MEMBER(shadows),
    [LIGHT_PHONG] = MEMBER(phong),
    [LIGHT_EXPOSURE] = MEMBER(exposure),
    [LIGHT_FOG] = MEMBER(fog),
    [LIGHT_BACKGROUND] = MEMBER(background),
    [LIGHT_SKY] = MEMBER(sky),
    [LIGHT_DOF] = MEMBER(dof),
    [LIGHT_SUN_SIZE] = MEMBER(sun_size),
    [LIGHT_FOCUS] = MEMBER(focus),
    [LIGHT_SUN_COLOR] = MEMBER(sun_color),
};

LightSetting light_setting(const Light *light, LightWord word) {
    return (LightSetting){(char *)light + LIGHT_MEMBERS[word].offset, LIGHT_MEMBERS[word].size};
}

LightWord set_light_word(const SetStatement *set) {
    LightWord word = 0;
    while (word < LIGHT_WORDS &&
           set->offset != offsetof(Settings, light) + LIGHT_MEMBERS[word].offset)
        word++;
    return word;
}

void settings_apply(Settings *settings, const SetStatement *set) {
    if (set->kind != SET_VALUE)
        return;
    memcpy((char *)settings + set->offset, &set->value, set->size);
    if (set_light_word(set) < LIGHT_WORDS)
        settings->light.formulas[set_light_word(set)] = set->formula;
}

static bool pools_agree(const Pool *a, const Pool *b) {
    size_t bytes = 3 * (size_t)a->width * a->height;
    return a->kind == b->kind && a->width == b->width && a->height == b->height &&
           (a->pixels == b->pixels || memcmp(a->pixels, b->pixels, bytes) == 0);
}

bool settings_agree(const Settings *settings, const SetStatement *set) {
    if (set->offset == offsetof(Settings, pool))
        return pools_agree(&settings->pool, &set->value.pool);
    LightWord word = set_light_word(set);
    if (word < LIGHT_WORDS && settings->light.formulas[word] != set->formula)
        return false;
    const char *member = (const char *)settings + set->offset;
    // A look that is not given is chosen by other means, whatever its default.
    return (set->shapes_derivation || *(const bool *)member) &&
           memcmp(member + set->head, (const char *)&set->value + set->head,
                  set->size - set->head) == 0;
}

static bool has_synth_camera(const Settings *settings) {
    return settings->translation.given || settings->rotation.given || settings->pivot.given ||
           settings->scale.given;
}

static double synth_distance(const Settings *settings) {
    return fmax(-settings->translation.value.z, 1);
}

// The target is the point of the view's axis that is nearest to the pivot.
static FileCamera structure_synth_camera(const Settings *settings) {
    const Vec3 *rows = settings->rotation.rows;
    double scale = settings->scale.value;
    Vec3 eye = settings->pivot.value;
    for (int i = 0; i < 3; i++)
        eye = vec_sub(eye, vec_scale(rows[i], vec_get(settings->translation.value, i) / scale));
    double distance = synth_distance(settings) / scale;
    FileCamera camera = {.eye = {true, eye},
                         .target = {true, vec_sub(eye, vec_scale(rows[2], distance))},
                         .up = {true, vec_scale(rows[1], copysign(1, scale))},
                         .fov = {true, settings->perspective_angle.value}};
    return camera;
}

FileCamera settings_camera(const Settings *settings) {
    FileCamera camera = {settings->eye, settings->target, settings->up, settings->fov};
    if (!has_synth_camera(settings)) {
        if (!camera.fov.given && settings->perspective_angle.given)
            camera.fov = settings->perspective_angle;
        return camera;
    }
    FileCamera base = structure_synth_camera(settings);
    return (FileCamera){
        camera.eye.given ? camera.eye : base.eye, camera.target.given ? camera.target : base.target,
        camera.up.given ? camera.up : base.up, camera.fov.given ? camera.fov : base.fov};
}

SynthView settings_synth_view(const Settings *settings) {
    return (SynthView){has_synth_camera(settings) && !settings->eye.given &&
                           !settings->target.given,
                       synth_distance(settings), settings->perspective_angle.value};
}

void set_finish(SetStatement *set) {
    if (set->kind == SET_VALUE && set->offset == offsetof(Settings, pool))
        free(set->value.pool.pixels);
}
