// Writes the mean of args.x samples to the output. The share args.y / 256 of the old pixel stays,
// so that a window fades from its live frame. args.zw are the shift of the last sample.
#include "shade/output.glsl"

uniform samplerBuffer sums;

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel) || output_index(pixel) < 0)
        return;
    int at = output_index(pixel);
    vec2 centre = vec2(pixel) + view.corner - uintBitsToFloat(args.zw);
    vec4 mean = texelFetch(sums, pixel_index(pixel)) / float(args.x);
    bool covered = lens_covers(centre);
    uint word = output_color(at, covered ? mean : vec4(0),
                             covered ? backdrop(lens_direction(centre)) : vec3(0));
    if (args.y != 0u) {
        vec4 old = unpack_color(imageLoad(pixels_image, at).x);
        word = pack_color(mix(unpack_color(word), old, float(args.y) / 256.));
    }
    imageStore(pixels_image, at, uvec4(word));
}
