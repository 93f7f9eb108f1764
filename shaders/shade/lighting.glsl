// The colour of a pixel's surface in each shade mode.
#include "shade/environment.glsl"
#include "shade/shading.glsl"
#if MATERIALS
#include "shade/material.glsl"
#endif

// The pass that includes this defines OCCLUSION_SHIFT and these two.
ivec2 occlusion_lead(); // pixels by which the four cells start before a pixel
float key_light_at(vec3 point, vec3 normal, float unoccluded);

uniform usamplerBuffer occlusion;

// `mapped` is for the 8-bit pixel, and in the lit mode has been through the tone curve.
struct Shade {
    vec3 linear, mapped;
};

const float FALLBACK_WEIGHT = 1e-4; // decides only where no cell is near

// The mean over the four nearest cells of ambient_occlusion.glsl that lie at about this depth.
float ambient_occlusion_at(ivec2 pixel, uint key, float density) {
    ivec2 last = view.size - 1 >> OCCLUSION_SHIFT;
    ivec2 first = pixel - occlusion_lead() >> OCCLUSION_SHIFT;
    float steps_a_pixel = float(1 << DEPTH_MANTISSA_BITS - 8) / density;
    float sum = FALLBACK_WEIGHT, weights = FALLBACK_WEIGHT;
    for (int i = 0; i < 4; i++) {
        ivec2 cell = clamp(first + ivec2(i & 1, i >> 1), ivec2(0), last);
        uint word = texelFetch(occlusion, occlusion_index(cell, OCCLUSION_SHIFT)).x;
        float gap = float(int(word >> 8) - int(key >> 8)) / (8. * steps_a_pixel + 2.);
        // A cell at the bottom of a small hole must not stain its rim.
        float weight = 1. / (1. + gap * gap * (OCCLUSION_SHIFT > 0 && gap > 0. ? 64. : 1.));
        sum += weight * float(int(word & 255u)) / 255.;
        weights += weight;
    }
    return sum / weights;
}

// One over the key light's distance.
float key_nearness() {
    float nearness = power_of_two(min(scale.unit_exponent - shading.key_exponent, 40));
    return shading.key.w > 0. ? nearness / shading.key.w : 0.;
}

// Fog joins the pixel after the curve, so that it fades into the very colour of the backdrop.
Shade fogged(vec3 color, vec3 ray, float share) {
#if ENVIRONMENT == ENVIRONMENT_SHOWS
    vec3 fog = shading.exposure * environment_haze(ray), mapped_fog = tone_curve(fog);
#else
    vec3 fog = backdrop(ray), mapped_fog = fog;
#endif
    return Shade(mix(color, fog, share), mix(tone_curve(color), mapped_fog, share));
}

Shade lit(ivec2 pixel, uint key, uvec2 surface, Ray ray) {
    float span = span_of(surface_true_depth(key, surface.y));
    vec3 normal = surface_normal(surface.y), point = ray_point(ray, span, scale.unit_exponent);
    vec3 to_key = normalize(shading.key.xyz - point * key_nearness() + TINY);
    float facing = max(dot(normal, to_key), 0.);
    float open = ambient_occlusion_at(pixel, key, ray.density);

    float key_light = key_light_at(point, normal, open);
#if ENVIRONMENT
    vec3 light = open * environment_on(normal);
#else
    // A cool sky, warm light from the ground, and some from the eye so that shaded faces differ.
    vec3 sky = mix(vec3(.36, .33, .3), vec3(.78, .84, .95), .5 + .5 * dot(normal, shading.up.xyz));
    float headlight = .45 * abs(dot(normal, ray.direction));
    vec3 light = shading.ambient * open * (sky + headlight) * shading.sky_tint.rgb;
#endif
    light += shading.diffuse * facing * key_light * shading.key_tint.rgb;

    float shine = max(dot(normal, normalize(to_key - ray.direction + TINY)), 0.);
    for (int i = 0; i < 5; i++)
        shine *= shine;
    vec3 albedo = srgb_decode(unpack_color(surface.x).rgb);
    float sheen = shading.specular * shine * key_light * min(4. * facing, 1.);
#if MATERIALS
    vec3 direct = shading.diffuse * key_light * shading.key_tint.rgb;
    vec3 color = material_light(material_at(surface_material(surface)), albedo, sheen,
                                Spot(normal, ray.direction, to_key, light, direct, open));
#else
    vec3 color = albedo * light + sheen;
#endif

    float fog_span = depth_span(surface_true_depth(key, surface.y), shading.fog_exponent, 40);
    float haze = shading.fog * max(fog_span / shading.fog_unit - 1., 0.);
    return fogged(color * shading.exposure, ray.direction, haze / (1. + haze));
}

Shade unlit(vec3 srgb) {
    return Shade(srgb_decode(srgb), srgb_decode(srgb));
}

Shade shade(ivec2 pixel, uint key, uvec2 surface, Ray ray) {
    float share = span_of(key) / (span_of(key) + scale.typical_depth);
#if SHADE == SHADE_POSITION
    return unlit(.5 + .5 * share * ray.direction);
#elif SHADE == SHADE_DEPTH
    return unlit(vec3(1. - share));
#elif SHADE == SHADE_COLOR
    return unlit(unpack_color(surface.x).rgb);
#else
    return lit(pixel, key, surface, ray);
#endif
}
