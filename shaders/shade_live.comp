// Shades a live frame, with every surface opaque. Writes the output.
#include "lighting.glsl"
#include "output.glsl"

void main() {
    ivec2 pixel;
    if (!take_bin_pixel(0, pixel))
        return;
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    Ray ray = pixel_ray(pixel);
    vec4 color = depth_is_surface(key) ? vec4(shade(pixel, key, surface, ray), 1) : vec4(0);
    vec3 behind = key != 0u ? backdrop(ray.direction) : vec3(0);
    int at = output_index(pixel);
    imageStore(pixels_image, at, uvec4(output_color(at, color, behind)));
    output_channel(at, CHANNEL_Z, true_depth(key, surface.y));
}
