// Turns the sums of args.x samples into pixels, over the backdrop or with alpha. The share
// args.y / 256 of what the pixels held stays, so that a window fades from its live frame.
#include "shading.glsl"

uniform samplerBuffer sums;
layout(std430) buffer pixels_block { uint pixels_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel) || output_index(pixel) < 0)
        return;
    // args.zw undo the shift of the last sample.
    vec2 centre = vec2(pixel) + view.corner - uintBitsToFloat(args.zw);
    vec4 mean = texelFetch(sums, pixel_index(pixel)) / float(args.x);
    if (!lens_covers(centre))
        mean = vec4(0);
    else if (shading.transparent == 0u)
        mean.rgb += max(1. - mean.a, 0.) * backdrop(lens_direction(centre));
    vec4 color = shading.transparent != 0u ? vec4(linear_to_srgb(mean.rgb / max(mean.a, 1e-6)), mean.a)
                                        : vec4(linear_to_srgb(mean.rgb), 1);
    int at = output_index(pixel);
    pixels_out[at] = pack_color(
        args.y == 0u ? color : mix(color, unpack_color(pixels_out[at]), float(args.y) / 256.));
}
