// Shades transparency layer args.x of a sample and adds it to the sums, as premultiplied colour and
// coverage. A layer that would let through less than args.y / 256 of the light counts as opaque.
#include "lighting.glsl"

uniform samplerBuffer transmittance;
layout(std430) buffer sums_block { vec4 sums_out[]; };

void main() {
    ivec2 pixel;
    if (!take_bin_pixel(0, pixel) || output_index(pixel) < 0)
        return;
    int index = pixel_index(pixel);
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, index).xy;
    if (!depth_is_surface(key))
        return;
    float through = args.x == 0u ? 1. : texelFetch(transmittance, index).x;
    float alpha = alpha_at(index);
    float share = through * (1. - alpha) * 256. > float(args.y) ? through * alpha : through;
    sums_out[index] += share * vec4(shade(pixel, key, surface, pixel_ray(pixel)), 1);
}
