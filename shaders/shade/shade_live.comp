// Shades a live frame, with every surface opaque. Writes the output.
#define OCCLUSION_SHIFT 1
#include "shade/lighting.glsl"
#include "shade/output.glsl"

ivec2 occlusion_lead() {
    return ivec2(1);
}

// Of the key light, what gets into the view. In the open, only small hollows are backlit. In a
// tunnel, nearly a quarter of the view is.
float key_share() {
    const float OPEN = .08, TUNNEL = .2, LET_IN = .1, LAMP_INDOORS = 4.;
    float share = mix(1., LET_IN, clamp((scale.backlit - OPEN) / (TUNNEL - OPEN), 0., 1.));
    return key_nearness() * scale.typical_depth * LAMP_INDOORS > 1. ? 1. : share;
}

// There are no shadow maps. Where the sky is occluded, the key mostly is too.
float key_light_at(vec3 point, vec3 normal, float unoccluded) {
    return mix(mix(unoccluded, 1., .75), key_share() * unoccluded * unoccluded,
               shading.shadowed != 0u);
}

void main() {
    ivec2 pixel;
    bool exists = take_bin_pixel(0, pixel);
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    Ray ray = pixel_ray(pixel);
    vec4 shaded = vec4(shade(pixel, key, surface, ray), 1);
    vec4 color = depth_is_surface(key) ? shaded : vec4(0);
    vec3 behind = mix(vec3(0), backdrop(ray.direction), bvec3(key != 0u));
    int at = output_index(pixel);
    if (exists) {
        imageStore(pixels_image, at, uvec4(output_color(at, color, behind)));
        output_channel(at, CHANNEL_Z, true_depth(key, surface.y));
    }
}
