// Shades a live frame, with every surface opaque. Writes pixels and distances.
#include "lighting.glsl"

layout(std430) buffer pixels_block { uint pixels_out[]; };
layout(std430) buffer distances_block { uint distances_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    vec4 ray = pixel_ray(pixel);
    vec3 color = key == NONE ? backdrop(ray.xyz) : key == 0u ? vec3(0) : shade(pixel, key, surface, ray);
    bool opaque = depth_is_surface(key) || film.transparent == 0u;
    int at = output_index(pixel);
    pixels_out[at] = opaque ? packUnorm4x8(vec4(linear_to_srgb(color), 1)) : 0u;
    distances_out[at] = distance_bits(key, surface.y);
}
