// Shades a plain live frame, with every surface opaque. Writes the output.
#define OCCLUSION_SHIFT 1
#include "shade/lighting.glsl"
#include "shade/output.glsl"

ivec2 occlusion_lead() {
    return ivec2(1);
}

// There are no shadow maps. Where the sky is occluded, the key mostly is too.
float key_light_at(vec3 point, vec3 normal, float unoccluded) {
    return mix(mix(unoccluded, 1., .75), unoccluded * unoccluded, shading.shadowed != 0u);
}

void main() {
    ivec2 pixel;
    bool exists = take_bin_pixel(0, pixel);
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    Ray ray = pixel_ray(pixel);
    Shade shaded = shade(pixel, key, surface, ray);
    vec3 linear = depth_is_surface(key) ? shaded.linear : vec3(0);
    vec4 mapped = depth_is_surface(key) ? vec4(shaded.mapped, 1) : vec4(0);
#if ENVIRONMENT == ENVIRONMENT_SHOWS
    vec3 behind = shading.exposure * environment_seen(ray.direction);
#else
    vec3 behind = backdrop(ray.direction);
#endif
    behind = mix(vec3(0), behind, bvec3(key != 0u));
    int at = output_index(pixel);
    if (exists) {
        imageStore(pixels_image, at, uvec4(output_color(at, linear, mapped, behind)));
        output_channel(at, CHANNEL_Z, true_depth(key, surface.y));
    }
}
