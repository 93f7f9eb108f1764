// Shades transparency layer args.x of a sample and adds it to the sums, as premultiplied colour and
// coverage. A layer that would let through less than args.y / 256 of the light counts as opaque.
#define OCCLUSION_SHIFT 0
#include "shade/lighting.glsl"
#include "shade/shadow.glsl"

uniform samplerBuffer transmittance;
layout(std430) buffer sums_block { vec4 sums_out[]; }; // as an image, it crashes lavapipe 22.3
#if FLOAT_OUTPUT
layout(std430) buffer linear_sums_block { vec4 linear_sums_out[]; };
#endif
#if MATERIALS && PEEL
layout(r32ui) writeonly uniform uimageBuffer alphas_image; // a glint on glass raises its alpha
#endif

ivec2 occlusion_lead() {
    return ivec2(shading.jitter.xy * 2.);
}

float key_light_at(vec3 point, vec3 normal, float unoccluded) {
    return light_reaching(point, normal, vec3(0)) * mix(unoccluded, 1., .75);
}

void main() {
    ivec2 pixel;
    bool exists = take_bin_pixel(0, pixel);
    int index = pixel_index(pixel);
    uint key = depth_at(pixel);
    uvec2 surface = texelFetch(surfaces, index).xy;
    float through = args.x == 0u ? 1. : texelFetch(transmittance, index).x;
    Shade shaded = shade(pixel, key, surface, pixel_ray(pixel));
    float alpha = alpha_at(index);
#if MATERIALS && PEEL
    alpha = mix(alpha, 1., glint);
    if (glint > 0. && exists && depth_is_surface(key))
        imageStore(alphas_image, index, uvec4(floatBitsToUint(alpha)));
#endif
    float share = through * (1. - alpha) * 256. > float(args.y) ? through * alpha : through;
    vec4 light = share * vec4(shaded.mapped, 1);
    if (exists && depth_is_surface(key)) { // in the apron too, which depth of field spreads
        sums_out[index] += light;
#if FLOAT_OUTPUT
        linear_sums_out[index] += share * vec4(shaded.linear, 1);
#endif
    }
}
