// Colours for the exact renderer. They are plain on purpose: no shadows, occlusion or fog.
#pragma once

#include "core/base/optics.h"
#include "core/reference/ray_packet.h"

typedef struct {
    ShadeMode mode;  // any but SHADE_TREE
    Vec3 background; // linear light
    double median;   // of the picture's depths; not used by the modes that show colour
} Shading;

static inline bool shade_shows_color(ShadeMode mode) {
    return mode == SHADE_LIT || mode == SHADE_COLOR;
}

Vec3 shade_from_srgb(Rgb color);
void shade_to_bytes(Vec3 light, uint8_t rgba[4]);

// The linear light that comes along one ray of a traced packet.
Vec3 shade_ray(const Shading *shading, const RayPacket *packet, size_t ray);

// Of the nearest hit, in the camera's units: +infinity with none, and else a positive float.
float shade_depth(const RayPacket *packet, size_t ray);
