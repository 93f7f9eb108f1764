// What the shading passes share.
#include "raster/bins.glsl"

layout(std140) uniform shading_block { ShadingBlock shading; };
layout(std140) uniform scale_block { ScaleBlock scale; };

#include "environment_layout.h"
#include "lib/surface.glsl"
#include "tone_map.h"

// As in ShadeMode.
#define SHADE_LIT 0
#define SHADE_POSITION 1
#define SHADE_DEPTH 2
#define SHADE_COLOR 4

// Where a pixel goes in the output, or -1.
int output_index(ivec2 pixel) {
    bool resolved = pixel == clamp(pixel, shading.first, shading.last);
    int row = shading.output_origin.y - pixel.y, column = shading.output_origin.x + pixel.x;
    return resolved ? row * shading.output_stride + column : -1;
}

float span_of(uint key) {
    return depth_span(key, scale.unit_exponent, 40);
}

// The Z channel: in the camera's own units, as far as a float goes.
float true_depth(uint key, uint normal_word) {
    const uint INFINITE = 0x7f800000u;
    return depth_is_surface(key) ? depth_span(surface_true_depth(key, normal_word), 0, 126)
                                 : uintBitsToFloat(INFINITE);
}

vec3 tone_curve(vec3 light) {
    return vec3(tone_curve(light.r), tone_curve(light.g), tone_curve(light.b));
}

// The plain background or the sky.
vec3 backdrop(vec3 ray) {
    float height = dot(ray, shading.up.xyz), rise = 1. - abs(height);
    vec3 pole = mix(shading.ground.rgb, shading.zenith.rgb, bvec3(height > 0.));
    return mix(pole, shading.horizon.rgb, rise * rise * rise);
}
