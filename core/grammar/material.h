// What a surface is made of. Its colour is the object's own.
#pragma once

#include <stdbool.h>

enum { MOST_MATERIALS = 256 }; // in a scene, as the GPU keeps a byte for each pixel

typedef enum {
    MATERIAL_MATTE, // Lambertian
    MATERIAL_GLOSS, // matte under a clear coat
    MATERIAL_METAL,
    MATERIAL_GLASS,
    MATERIAL_LIGHT, // it glows, and reflects nothing
    MATERIAL_KINDS,
} MaterialKind;

// Zeroed, it is matte.
typedef struct {
    MaterialKind kind;
    union {
        float roughness; // of gloss and metal, from 0 to 1
        float index;     // of glass, from 1 up
        float strength;  // of a light: its radiance is this times its colour
    };
    float mirror;  // the share of all light that is mirrored, untinted, before the kind acts
    float dimming; // the share by which its colour is darkened
} Material;

// The strength of a light, and 0 for any other.
static inline float material_glow(Material material) {
    return material.kind == MATERIAL_LIGHT ? material.strength : 0;
}

static inline bool material_same(Material a, Material b) {
    return a.kind == b.kind && a.roughness == b.roughness && a.mirror == b.mirror &&
           a.dimming == b.dimming;
}
