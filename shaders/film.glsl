// What the shading passes share.
#include "canvas.glsl"

layout(std140) uniform film_block { FilmBlock film; };

#include "lib/srgb.glsl"
#include "lib/surface.glsl"

const int OCCLUSION_SHIFT = SETTLE != 0 ? 0 : 1; // live frames have it at half the resolution

// This invocation's pixel of the canvas; false if it has none.
bool take_pixel(out ivec2 pixel) {
    pixel = place_in_rows(int(invocation()), view.stride);
    return all(lessThan(pixel, view.size));
}

uniform usamplerBuffer patches;

// This invocation's pixel of the listed patches, taking one in 2^shift each way.
bool take_patch_pixel(int shift, out ivec2 pixel) {
    int side = PATCH_SIDE >> shift, item = int(invocation()), number = item / (side * side);
    if (number >= int(film.patch_count))
        return false;
    int patch_ = int(texelFetch(patches, number).x);
    pixel = ivec2(patch_ & 0xffff, patch_ >> 16) * PATCH_SIDE +
            ((ivec2(item, item / side) & side - 1) << shift);
    return all(lessThan(pixel, view.size));
}

int openness_index(ivec2 cell) {
    return cell.y * (view.stride >> OCCLUSION_SHIFT) + cell.x;
}

// Where a pixel goes in the output, or -1.
int output_index(ivec2 pixel) {
    bool developed =
        all(greaterThanEqual(pixel, film.first)) && all(lessThanEqual(pixel, film.last));
    int row = film.output_origin.y - pixel.y, column = film.output_origin.x + pixel.x;
    return developed ? row * film.output_stride + column : -1;
}

float span_of(uint key) {
    return depth_span(key, film.unit_exponent, 40);
}

// In the camera's own units, as far as a float goes.
uint distance_bits(uint key, uint normal_word) {
    const uint INFINITE = 0x7f800000u;
    return depth_is_surface(key)
               ? floatBitsToUint(depth_span(surface_true_depth(key, normal_word), 0, 126))
               : INFINITE;
}

vec3 backdrop(vec3 ray) {
    float height = dot(ray, film.up.xyz), rise = 1. - abs(height);
    return mix(height > 0. ? film.zenith.rgb : film.ground.rgb, film.horizon.rgb,
               rise * rise * rise);
}
