// Lays the streaks of the particles over a live frame's pixels.
#include "film.glsl"

uniform usamplerBuffer sparks;
layout(std430) buffer pixels_block { uint pixels_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    vec4 spark = unpack_color(texelFetch(sparks, pixel_index(pixel)).x);
    if (spark.a == 0.)
        return;
    vec4 under = unpack_color(pixels_out[output_index(pixel)]);
    float alpha = mix(under.a, 1., spark.a);
    pixels_out[output_index(pixel)] =
        pack_color(vec4(mix(under.rgb, spark.rgb, spark.a / alpha), alpha));
}
