// Blends the streaks of the particles over a live frame's pixels.
#include "shade/shading.glsl"

uniform usamplerBuffer streaks;
layout(std430) buffer pixels_block { uint pixels_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    vec4 streak = unpack_color(texelFetch(streaks, pixel_index(pixel)).x);
    if (streak.a == 0.)
        return;
    vec4 under = unpack_color(pixels_out[output_index(pixel)]);
    float alpha = mix(under.a, 1., streak.a);
    pixels_out[output_index(pixel)] =
        pack_color(vec4(mix(under.rgb, streak.rgb, streak.a / alpha), alpha));
}
