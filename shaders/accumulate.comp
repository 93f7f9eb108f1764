// Shades layer args.x of sample args.y and adds it to the sums: colour times coverage, and
// coverage. The layer that would leave less than the share args.z / 256 of the light takes it all.
// The first layer of the first sample, which is at the pixels' centres, gives the distances.
#include "lighting.glsl"

uniform samplerBuffer transmittance;
layout(std430) buffer sums_block { vec4 sums_out[]; };
layout(std430) buffer distances_block { uint distances_out[]; };

void main() {
    ivec2 pixel;
    if (!take_bin_pixel(0, pixel) || output_index(pixel) < 0)
        return;
    int index = pixel_index(pixel);
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, index).xy;
    if (args.x == 0u && args.y == 0u)
        distances_out[output_index(pixel)] = distance_bits(key, surface.y);
    if (!depth_is_surface(key))
        return;
    float through = args.x == 0u ? 1. : texelFetch(transmittance, index).x;
    float alpha = alpha_at(index);
    float share = through * (1. - alpha) * 256. > float(args.z) ? through * alpha : through;
    sums_out[index] += share * vec4(shade(pixel, key, surface, pixel_ray(pixel)), 1);
}
