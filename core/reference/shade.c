#include "core/reference/shade.h"

#include <float.h>
#include <stb_ds.h>

static const Vec3 TOWARD_KEY_LIGHT = {-3.0 / 7, 6.0 / 7, -2.0 / 7};
static const double KEY_LIGHT = 0.7, SKY_LIGHT = 0.25, GROUND_LIGHT = 0.1;

static double decode(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static uint8_t encode(double light) {
    double value = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * fmin(fmax(value, 0), 1));
}

static Vec3 decode_vector(Vec3 v) {
    return (Vec3){decode(v.x), decode(v.y), decode(v.z)};
}

Vec3 shade_from_srgb(Rgb color) {
    return decode_vector((Vec3){color.red, color.green, color.blue});
}

void shade_to_bytes(Vec3 light, uint8_t rgba[4]) {
    for (int channel = 0; channel < 3; channel++)
        rgba[channel] = encode(vec_get(light, channel));
    rgba[3] = 255;
}

float shade_depth(const RayPacket *packet, size_t ray) {
    const Hit *hits = packet->hits[ray];
    if (arrlen(hits) == 0)
        return INFINITY;
    return (float)fmin(fmax(ldexp(hits->distance, hits->exponent), FLT_MIN), FLT_MAX);
}

static Vec3 light_from(const Hit *hit, ShadeMode mode) {
    double sky = GROUND_LIGHT + SKY_LIGHT * (1 + hit->normal.y) / 2;
    double key = KEY_LIGHT * fmax(vec_dot(hit->normal, TOWARD_KEY_LIGHT), 0);
    return vec_scale(shade_from_srgb(hsva_to_rgb(hit->color)), mode == SHADE_LIT ? sky + key : 1);
}

static Vec3 composite(const Shading *shading, const Hit *hits) {
    Vec3 behind = shading->background;
    for (size_t i = arrlenu(hits); i-- > 0;) {
        double alpha = hits[i].color.alpha;
        behind = vec_add(vec_scale(light_from(&hits[i], shading->mode), alpha),
                         vec_scale(behind, 1 - alpha));
    }
    return behind;
}

Vec3 shade_ray(const Shading *shading, const RayPacket *packet, size_t ray) {
    if (shade_shows_color(shading->mode) || arrlen(packet->hits[ray]) == 0)
        return composite(shading, packet->hits[ray]);
    double depth = shade_depth(packet, ray), farness = depth / (depth + shading->median);
    if (shading->mode == SHADE_DEPTH)
        return decode_vector((Vec3){1 - farness, 1 - farness, 1 - farness});
    Vec3 offset = vec_scale(packet->rays[ray].direction, farness / 2);
    return decode_vector(vec_add((Vec3){0.5, 0.5, 0.5}, offset));
}
