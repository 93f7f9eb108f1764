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
    block->sheen_tint = lighting_vector(day.sheen_tint, 0);
    block->shadowed = shot->light.shadows.value != 0;
    block->ambient = (float)day.ambient;
    block->diffuse = (float)day.diffuse;
    block->specular = (float)day.specular;
    block->fog = (float)day.fog;
    block->exposure = (float)exp2(shot->light.exposure.value);
}

// Steps of irrational length fill a range evenly at any count.
void lighting_jitter(uint32_t number, ShadingBlock *block) {
    block->jitter =
        lighting_vector((Vec3){fmod(0.5 + number * sqrt(3), 1), fmod(0.5 + number * sqrt(2), 1),
                               fmod(0.5 + number * sqrt(7), 1)},
                        0);
    block->cell_pixel = (ivec2){(int)((number ^ number >> 1) & 1), (int)(number & 1)};
}
