#include "core/gpu/environment.h"

#include <stdlib.h>

#include "core/gpu/lighting.h"

// The key light's direction decides only its tint.
static Daylight daylight_of(const Shot *shot) {
    return lights_daylight(shot, (KeyLight){0});
}

int environment_use(const Shot *shot) {
    Daylight day = daylight_of(shot);
    return day.shows_environment ? ENVIRONMENT_SHOWS
           : day.environment     ? ENVIRONMENT_LIGHTS
                                 : ENVIRONMENT_NONE;
}

bool environment_send(GpuEnvironment *held, const Shot *shot, Buffer *buffer, Error *err) {
    Daylight day = daylight_of(shot);
    bool take_sun = !day.has_key; // there is only one key light
    if (!day.environment ||
        (held->size.x && held->digest == day.environment->digest && held->sun_taken == take_sun))
        return true;
    *held = (GpuEnvironment){0};
    EnvironmentMaps maps;
    const size_t texel = sizeof *maps.texels;
    bool ok = environment_maps_make(day.environment, take_sun, buffer_limit(buffer->format) / texel,
                                    &maps, err) &&
              buffer_upload(buffer, maps.texels, maps.count * texel, err);
    free(maps.texels);
    if (ok)
        *held = (GpuEnvironment){
            day.environment->digest, take_sun, {maps.width, maps.height}, maps.sun};
    return ok;
}

bool environment_gives_key(const GpuEnvironment *held, const Shot *shot) {
    return held->sun.found && daylight_of(shot).environment;
}

void environment_describe(const GpuEnvironment *held, const Shot *shot, ShadingBlock *block) {
    const float NOWHERE = 2; // as a cosine
    Daylight day = daylight_of(shot);
    if (!day.environment)
        return;
    const EnvironmentSun *sun = &held->sun;
    block->environment_size = held->size;
    block->ambient = (float)day.environment_strength;
    block->sun = lighting_vector(sun->toward, sun->found ? (float)sun->cosine : NOWHERE);
    block->sun_floor = sun->floor;
    if (day.has_key)
        return;
    block->key_tint = lighting_vector(sun->light, 0);
    block->diffuse = sun->found ? block->ambient : 0;
    block->specular = 0;
}

// Only directions matter, and the scale of a deep address must not leave the range of floats.
static void send_axes(const Vec3 axes[3], double sign, vec4 sent[3]) {
    double longest = fmax(vec_length(axes[0]), fmax(vec_length(axes[1]), vec_length(axes[2])));
    for (int i = 0; i < 3; i++)
        sent[i] = lighting_vector(vec_scale(axes[i], longest > 0 ? sign / longest : 0), 0);
}

// An address may stretch its axes unevenly, and normals then turn otherwise than rays.
void environment_orient(const ViewRoots *view, ShadingBlock *block) {
    const Vec3 *axes = view->to_world.axis;
    const Vec3 cofactors[3] = {vec_cross(axes[1], axes[2]), vec_cross(axes[2], axes[0]),
                               vec_cross(axes[0], axes[1])};
    send_axes(axes, 1, block->to_world);
    send_axes(cofactors, copysign(1, vec_dot(axes[0], cofactors[0])), block->normals_to_world);
}
