#include "core/gpu/lighting.h"

static vec4 with_w(Vec3 v, float w) {
    return (vec4){(float)v.x, (float)v.y, (float)v.z, w};
}

void lighting_describe(const Shot *shot, KeyLight key, ShadingBlock *block) {
    block->key_exponent = 0;
    double range = isfinite(key.range) ? fmax(frexp(key.range, &block->key_exponent), 0.5) : 0;
    block->key = with_w(key.toward, (float)range);
    Daylight day = lights_daylight(shot, key);
    block->up = with_w(day.up, 0);
    block->zenith = with_w(day.zenith, 1);
    block->horizon = with_w(day.horizon, 1);
    block->ground = with_w(day.ground, 1);
    block->sky_tint = with_w(day.sky_tint, 0);
    block->key_tint = with_w(day.key_tint, 0);
    block->shadowed = shot->light.shadows.value != 0;
    block->ambient = (float)day.ambient;
    block->diffuse = (float)day.diffuse;
    block->specular = (float)day.specular;
    block->fog = (float)day.fog;
    block->exposure = (float)exp2(shot->light.exposure.value);
}

Camera camera_defocus(const Light *light, const Camera *camera, double x, double y) {
    Aperture aperture = lights_aperture(light, camera);
    if (aperture.radius == 0 || (x == 0 && y == 0))
        return *camera;
    Affine axes = camera_axes(camera);
    Camera moved = *camera;
    moved.target = vec_add(camera->eye, vec_scale(axes.axis[2], aperture.focus));
    moved.eye =
        vec_add(camera->eye, affine_vector(&axes, vec_scale((Vec3){x, y, 0}, aperture.radius)));
    return moved;
}
