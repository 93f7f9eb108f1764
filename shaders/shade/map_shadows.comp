// Copies the visibility buffer, which holds a tile of the view from the light, to shadow map
// args.x. args.y is the transparency layer and args.zw the tile's corner. shadow.glsl describes the
// texels.
#include "shade/shading.glsl"

uniform samplerBuffer transmittance;
layout(std430) buffer shadows_block { uvec2 shadows_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    ivec2 texel = pixel + ivec2(args.zw);
    int index = pixel_index(pixel);
    int at = (int(args.x) * shading.map_side + texel.y) * shading.map_side + texel.x;
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, index).xy;
    float span = depth_is_surface(key)
                     ? span_of(surface_true_depth(key, surface.y)) - shading.maps[args.x].near
                     : 1e30;
    uint bits = floatBitsToUint(max(span, 0.));
    float alpha = alpha_at(index);
    float through = (args.y == 0u ? 1. : texelFetch(transmittance, index).x) * (1. - alpha);
    if (args.y == 0u)
        shadows_out[at] = uvec2(bits & ~63u | uint(int(alpha * 63. + .5)), floatBitsToUint(1e30));
    if (depth_is_surface(key) && through < .3)
        shadows_out[at].y = min(shadows_out[at].y, bits);
}
