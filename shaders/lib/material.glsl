// The scene's materials, as core/grammar/material.h has them. Only where MATERIALS is set.
#include "core/grammar/material.h"

uniform samplerBuffer materials;

struct Material {
    int kind;
    float number; // its roughness, index or strength
    float mirror, dimming;
};

Material material_at(uint index) {
    vec4 texel = texelFetch(materials, int(index));
    return Material(int(texel.x), texel.y, texel.z, texel.w);
}

// Schlick's: how far a reflectance has risen toward 1, at this cosine from the normal.
float grazing(float cosine) {
    float away = clamp(1. - cosine, 0., 1.);
    return away * away * away * away * away;
}

// Of a pane's two faces, with the material's mirror before them.
float glass_reflectance(Material glass, float cosine) {
    float head_on = (glass.number - 1.) / (glass.number + 1.);
    float face = mix(head_on * head_on, 1., grazing(cosine) * min(8. * head_on, 1.));
    return mix(2. * face / (1. + face), 1., glass.mirror);
}

// The cosine at which dithered glass is taken to be seen, since its normal is not yet known.
const float GLASS_SLANT = .75;

// Glass cannot tint what lies behind it, so it veils that with its own colour, and the more so the
// farther that is from white. `color` is linear, and dimmed.
float glass_cover(Material glass, vec3 color, float cosine) {
    const float CLEAR = .1, STAINED = .65;
    float stain = 1. - sqrt(min(color.r, min(color.g, color.b)));
    float veil = 1. - pow(1. - mix(CLEAR, STAINED, stain), 1. / max(cosine, .4));
    return mix(veil, 1., glass_reflectance(glass, cosine));
}
