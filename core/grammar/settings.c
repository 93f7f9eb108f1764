#include "core/grammar/settings.h"

#include <string.h>

#include "core/grammar/paint.h"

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
        .shadows.value = true,
        .fog.value = 0.06,
        .phong.value = {0.6, 0.6, 0.6},
    };
}

#define TAKE(member) (settings->member = other->member.given ? other->member : settings->member)

void settings_override_light(Settings *settings, const Settings *other) {
    // There is one key light and one background, each with two ways to set it.
    settings->sun.given &= !other->light.given;
    settings->sky.given &= !other->background.given;
    TAKE(background);
    TAKE(sky);
    TAKE(sun);
    TAKE(fog);
    TAKE(exposure);
    TAKE(light);
    TAKE(shadows);
    TAKE(phong);
    TAKE(dof);
}

bool settings_parse_sky(Span text, SkySetting *sky) {
    Rgb colors[3];
    int count = 0;
    for (bool more = true; more; count++) {
        Span word;
        float alpha = 1;
        more = span_split(&text, ',', &word);
        if (count == 3 || !paint_parse(word, &colors[count], &alpha))
            return false;
    }
    if (count > 1)
        *sky = (SkySetting){true, colors[0], colors[1], colors[count - 1]};
    return count > 1;
}

void settings_apply(Settings *settings, const Set *set) {
    if (set->kind == SET_VALUE)
        memcpy((char *)settings + set->offset, &set->value, set->size);
}

// The target is the point of the view's axis that is nearest to the pivot.
static FileCamera structure_synth_camera(const Settings *settings) {
    const Vec3 *rows = settings->rotation.rows;
    double scale = settings->scale.value;
    Vec3 eye = settings->pivot.value;
    for (int i = 0; i < 3; i++)
        eye = vec_sub(eye, vec_scale(rows[i], vec_get(settings->translation.value, i) / scale));
    double distance = fmax(-settings->translation.value.z, 1) / scale;
    FileCamera camera = {.eye = {true, eye},
                         .target = {true, vec_sub(eye, vec_scale(rows[2], distance))},
                         .up = {true, vec_scale(rows[1], copysign(1, scale))},
                         .fov = {true, settings->perspective_angle.value}};
    return camera;
}

FileCamera settings_camera(const Settings *settings) {
    FileCamera camera = {settings->eye, settings->target, settings->up, settings->fov};
    if (!settings->translation.given && !settings->rotation.given && !settings->pivot.given &&
        !settings->scale.given) {
        if (!camera.fov.given && settings->perspective_angle.given)
            camera.fov = settings->perspective_angle;
        return camera;
    }
    FileCamera base = structure_synth_camera(settings);
    return (FileCamera){
        camera.eye.given ? camera.eye : base.eye, camera.target.given ? camera.target : base.target,
        camera.up.given ? camera.up : base.up, camera.fov.given ? camera.fov : base.fov};
}
