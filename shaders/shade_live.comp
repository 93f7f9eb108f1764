// Shades a live frame, with every surface opaque. Writes pixels and distances.
#include "lighting.glsl"

layout(r32ui) writeonly uniform uimageBuffer pixels_image;
layout(r32ui) writeonly uniform uimageBuffer distances_image;

void main() {
    ivec2 pixel;
    if (!take_bin_pixel(0, pixel))
        return;
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    Ray ray = pixel_ray(pixel);
    vec3 color = key == NONE ? backdrop(ray.direction)
                 : key == 0u ? vec3(0)
                             : shade(pixel, key, surface, ray);
    bool plain =
        key == NONE && shading.graded == 0u || !depth_is_surface(key) && shading.transparent != 0u;
    int at = output_index(pixel);
    imageStore(pixels_image, at,
               uvec4(plain ? shading.plain_backdrop : pack_color(vec4(linear_to_srgb(color), 1))));
    imageStore(distances_image, at, uvec4(distance_bits(key, surface.y)));
}
