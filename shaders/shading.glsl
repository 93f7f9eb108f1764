// What the shading passes share.
#include "visbuffer.glsl"

layout(std140) uniform shading_block { ShadingBlock shading; };

#include "lib/surface.glsl"
#include "tone_map.h"

// As in ShadeMode.
#define SHADE_LIT 0
#define SHADE_POSITION 1
#define SHADE_DEPTH 2
#define SHADE_COLOR 4

const int OCCLUSION_SHIFT = SETTLE != 0 ? 0 : 1; // live frames have it at half the resolution

// This invocation's pixel of the visibility buffer; false if it has none.
bool take_pixel(out ivec2 pixel) {
    pixel = place_in_rows(int(invocation()), view.stride);
    return all(lessThan(pixel, view.size));
}

uniform usamplerBuffer bins;

// This invocation's pixel of the listed bins, taking one in 2^shift each way.
bool take_bin_pixel(int shift, out ivec2 pixel) {
    int side = BIN_SIDE >> shift, item = int(invocation()), number = item / (side * side);
    if (number >= int(shading.bin_count))
        return false;
    int bin = int(texelFetch(bins, number).x);
    pixel = ivec2(bin & 0xffff, bin >> 16) * BIN_SIDE +
            ((ivec2(item, item / side) & side - 1) << shift);
    return all(lessThan(pixel, view.size));
}

int occlusion_index(ivec2 cell) {
    return cell.y * (view.stride >> OCCLUSION_SHIFT) + cell.x;
}

// Where a pixel goes in the output, or -1.
int output_index(ivec2 pixel) {
    bool resolved =
        all(greaterThanEqual(pixel, shading.first)) && all(lessThanEqual(pixel, shading.last));
    int row = shading.output_origin.y - pixel.y, column = shading.output_origin.x + pixel.x;
    return resolved ? row * shading.output_stride + column : -1;
}

float span_of(uint key) {
    return depth_span(key, shading.unit_exponent, 40);
}

// The Z channel: in the camera's own units, as far as a float goes.
float true_depth(uint key, uint normal_word) {
    const uint INFINITE = 0x7f800000u;
    return depth_is_surface(key) ? depth_span(surface_true_depth(key, normal_word), 0, 126)
                                 : uintBitsToFloat(INFINITE);
}

vec3 backdrop(vec3 ray) {
    float height = dot(ray, shading.up.xyz), rise = 1. - abs(height);
    return mix(height > 0. ? shading.zenith.rgb : shading.ground.rgb, shading.horizon.rgb,
               rise * rise * rise);
}
