// Writes the mean of args.x samples to the output. The share args.y / 256 of the old pixel stays,
// so that a window fades from its live frame. args.zw are the shift of the last sample.
#include "shade/output.glsl"

uniform samplerBuffer sums, linear_sums, backdrop_sums;

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel) || output_index(pixel) < 0)
        return;
    int at = output_index(pixel);
    vec2 centre = vec2(pixel) + view.corner - uintBitsToFloat(args.zw);
    vec4 mean = texelFetch(sums, pixel_index(pixel)) / float(args.x);
    bool covered = lens_covers(centre);
    vec3 linear = vec3(0), behind = backdrop(lens_direction(centre));
#if FLOAT_OUTPUT
    linear = texelFetch(linear_sums, pixel_index(pixel)).rgb / float(args.x);
#endif
#if ENVIRONMENT == ENVIRONMENT_SHOWS
    if (shading.transparent == 0u)
        behind = texelFetch(backdrop_sums, pixel_index(pixel)).rgb / float(args.x);
#endif
    uint word = output_color(at, covered ? linear : vec3(0), covered ? mean : vec4(0),
                             covered ? behind : vec3(0));
    if (args.y != 0u) {
        vec4 old = unpack_color(imageLoad(pixels_image, at).x);
        word = pack_color(mix(unpack_color(word), old, float(args.y) / 256.));
    }
    imageStore(pixels_image, at, uvec4(word));
}
