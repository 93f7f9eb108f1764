#include "core/gpu/lighting.h"

void lighting_describe(const Shot *shot, KeyLight key, ShadingBlock *block) {
    block->key_exponent = 0;
    double range = isfinite(key.range) ? fmax(frexp(key.range, &block->key_exponent), 0.5) : 0;
    block->key = lighting_vector(key.toward, (float)range);
    Daylight day = lights_daylight(shot, key);
    block->up = lighting_vector(day.up, 0);
    block->zenith = lighting_vector(day.zenith, 1);
    block->horizon = lighting_vector(day.horizon, 1);
    block->ground = lighting_vector(day.ground, 1);
    block->sky_tint = lighting_vector(day.sky_tint, 0);
    block->key_tint = lighting_vector(day.key_tint, 0);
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
