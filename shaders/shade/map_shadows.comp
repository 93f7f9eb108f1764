// Copies the visibility buffer, which holds a tile of the view from a light, to a shadow map.
#include "raster/bins.glsl"

#include "lib/surface.glsl"

layout(std140) uniform map_copy_block { MapCopy copy; };
uniform samplerBuffer transmittance;
layout(std430) buffer shadows_block { uvec2 shadows_out[]; };

float depth_in_map(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), view.size - 1);
    uint key = depth_at(pixel), word = texelFetch(surfaces, pixel_index(pixel)).y;
    float span = depth_span(surface_true_depth(key, word), copy.unit_exponent, 40);
    return depth_is_surface(key) ? span * pixel_ray(pixel).direction.z / copy.unit - 1. : NO_CASTER;
}

// Without layers, what lies behind a soft line is taken to be the farthest of what lies around it.
float depth_behind(ivec2 pixel) {
    float farthest = -NO_CASTER;
    for (int i = 0; i < 9; i++)
        farthest = max(farthest, depth_in_map(pixel + 3 * (ivec2(i % 3, i / 3) - 1)));
    return farthest;
}

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    ivec2 texel = pixel + copy.corner;
    int index = pixel_index(pixel), at = copy.first + texel.y * copy.side + texel.x;
    float depth = depth_in_map(pixel);
    float alpha =
        view.line_pixels > 1. ? uintBitsToFloat(texelFetch(alphas, index).x) : alpha_at(index);
    alpha = depth < NO_CASTER ? alpha : 1.;
    float through = (copy.layer == 0 ? 1. : texelFetch(transmittance, index).x) * (1. - alpha);
    uint bits = floatBitsToUint(depth);
    uvec2 words = copy.layer == 0 ? uvec2(bits & ~SHADOW_ALPHA_MASK | uint(int(alpha * 63. + .5)),
                                          floatBitsToUint(NO_CASTER))
                                  : shadows_out[at];
    if (through < .3 && depth < uintBitsToFloat(words.y))
        words.y = bits;
#if !PEEL && SHAPES >> KIND_LINE != 0
    words.y = alpha < 1. ? floatBitsToUint(depth_behind(pixel)) : words.y;
#endif
    shadows_out[at] = words;
}
