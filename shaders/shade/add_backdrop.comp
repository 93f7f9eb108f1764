// Adds the environment behind a sample to its sums. It has detail, so unlike a sky it needs every
// sample to be smooth, and to blur with the lens and the shutter.
#include "shade/environment.glsl"

layout(std430) buffer backdrop_sums_block { vec4 backdrop_sums_out[]; };

void main() {
    ivec2 pixel;
    bool exists = take_pixel(pixel);
    vec3 light = shading.exposure * environment_seen(lens_direction(vec2(pixel) + view.corner));
    if (exists)
        backdrop_sums_out[pixel_index(pixel)] += vec4(light, 0);
}
