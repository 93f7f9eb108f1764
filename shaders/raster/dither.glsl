// Stochastic transparency, after Enderton and others (2010). Where DITHER is set, a translucent
// solid stops a ray by chance, and is drawn opaque where it does.
#include "raster/impostor_surface.glsl"
#if MATERIALS
#include "lib/material.glsl"
#endif

#if DITHER
// The share of the rays that a solid stops. A point has the mean of its objects.
float solid_alpha(Node solid) {
    vec4 color = color_to_rgba(color_unpack(solid.color));
    uint material = texelFetch(call_colors, int(solid.call)).w;
    float layers = 1.;
    if (node_kind(solid) == KIND_RULE) {
        int first = int(texelFetch(callee_impostors, int(solid.call)).w >> 16) * IMPOSTOR_TEXELS;
        color = mean_color(first + IMPOSTOR_FIRST_MEAN, solid);
        material = texelFetch(impostors, first + IMPOSTOR_MATERIALS).z;
        layers = layers_of(first);
    }
#if MATERIALS
    Material own = material_at(material);
    if (own.kind == MATERIAL_GLASS) {
        float cover = glass_cover(own, srgb_decode(color.rgb) * (1. - own.dimming), GLASS_SLANT);
        color.a *= 1. - pow(max(1. - cover, TINY), layers);
    }
#endif
    return color.a;
}

// A solid's id above 8 bits of its alpha.
uint dither_of(Node solid) {
    return node_whole_id(solid) << 8 | uint(int(clamp(solid_alpha(solid) * 255. + .9, 0., 255.)));
}

#if COLORLESS
// A shadow map is kept for many frames and then magnified, so it takes Bayer's even pattern.
uint dither_chance(uint dither, ivec2 pixel) {
    ivec2 place = pixel + ivec2(dither >> 8, dither >> 10);
    int across = place.x ^ place.y;
    return uint((across & 1) << 3 | (place.y & 1) << 2 | across & 2 | place.y >> 1 & 1) << 28 |
           1u << 27;
}
#else
// Each square of 2 x 2 pixels has a chance in each quarter of the range.
uint dither_chance(uint dither, ivec2 pixel) {
    uint square = uint(pixel.x >> 1 | pixel.y >> 1 << 16) * 0x9e3779b1u;
    return hash_mix(square + view.sample_number * 0x6a09e667u ^ dither) +
           (uint((pixel.x ^ pixel.y) << 1 | pixel.y & 1) << 30);
}
#endif

bool dither_stops(uint dither, ivec2 pixel) {
    return dither_chance(dither, pixel) <= (dither & 255u) * 0x01010101u;
}
#else
uint dither_of(Node solid) {
    return 0u;
}

bool dither_stops(uint dither, ivec2 pixel) {
    return true;
}
#endif
