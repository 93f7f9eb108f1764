// From linear light to an 8-bit sRGB pixel, for every engine. It compiles as both C and GLSL.
#ifndef THICKET_TONE_MAP_H
#define THICKET_TONE_MAP_H

#include "layout.h"

// Each language has its own form of the transfer functions of IEC 61966-2-1. pow() is slow on
// software drivers, so GLSL has minimax fits, off by at most 0.06 and 0.01 of an 8-bit level.
#ifdef __STDC__
#include <math.h>
#include <stdbool.h>

#define SHARED static inline
#define TRUNCATE(x) ((uint)(x))
#define LESSER(a, b) ((a) < (b) ? (a) : (b)) // fminf() is a call
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

SHARED float srgb_decode(float level) {
    return level <= 0.04045F ? level / 12.92F : powf((level + 0.055F) / 1.055F, 2.4F);
}

SHARED float srgb_encode(float light) {
    return light <= 0.0031308F ? 12.92F * light : (float)(1.055 * pow(light, 1 / 2.4) - 0.055);
}
#else
#define SHARED
#define TRUNCATE(x) uint(int(x))
#define LESSER min
#define GREATER max

vec3 srgb_decode(vec3 c) {
    vec3 curve = .0010459 + c * (.0284111 + c * (.5603327 + c * (.5265904 - c * .1168408)));
    return mix(curve, c / 12.92, lessThanEqual(c, vec3(.04045)));
}

float srgb_encode(float light) {
    float q = sqrt(sqrt(clamp(light, 0., 1.)));
    float curve = -.0646094 + q * (.19612 + q * (1.122722 + q * (-.3355451 + q * .0813468)));
    return light <= .0031308 ? 12.92 * light : curve;
}
#endif

#define TONE_KNEE 0.6F
#define TONE_SHOULDER (1.0F - TONE_KNEE)

// Leaves light below the knee alone and bends the rest toward 1, so white on white keeps its shape.
SHARED float tone_curve(float light) {
    float over = GREATER(light - TONE_KNEE, 0.0F);
    return LESSER(light, TONE_KNEE) + TONE_SHOULDER * over / (over + TONE_SHOULDER);
}

SHARED uint level_to_byte(float level) {
    return TRUNCATE(LESSER(GREATER(level, 0.0F), 1.0F) * 255.0F + 0.5F);
}

SHARED uint tone_map_byte(float light, float cover, float backdrop, float alpha, bool curved) {
    float mapped = curved ? cover * tone_curve(light / GREATER(cover, 1e-6F)) : light;
    float composite = mapped + GREATER(1.0F - cover, 0.0F) * backdrop;
    return level_to_byte(srgb_encode(composite / GREATER(alpha, 1e-6F)));
}

// The pixel for the channels of channels.h, with red in the low byte and alpha not premultiplied.
// The backdrop joins after the curve, so it comes out as the very colour that was named.
SHARED uint tone_map_pixel(vec4 light, vec4 backdrop, bool curved) {
    float alpha = backdrop.w > 0.0F ? 1.0F : light.w;
    return tone_map_byte(light.x, light.w, backdrop.x, alpha, curved) |
           tone_map_byte(light.y, light.w, backdrop.y, alpha, curved) << 8 |
           tone_map_byte(light.z, light.w, backdrop.z, alpha, curved) << 16 |
           level_to_byte(alpha) << 24;
}

#endif
