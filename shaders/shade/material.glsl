// The nearest likeness of each material that needs no second ray: it reflects only the surroundings
// and the key light.
#include "lib/material.glsl"
#include "shade/environment.glsl"
#include "shade/shading.glsl"

// What is known of a point on a surface. Directions are unit vectors.
struct Spot {
    vec3 normal, ray, to_key;
    vec3 light; // on a matte surface there, from all sides
    vec3 key;   // the light on one that would face the key light
    float open; // the share of the sky that it sees
};

// The sky light that lights matte surfaces, as a mirror would see it: with a horizon, which blurs.
// A plain backdrop is not a light, and black would leave nothing to see of a metal.
vec3 surroundings(vec3 direction, float roughness) {
#if ENVIRONMENT
    return environment_reflected(direction, roughness);
#else
    float height = dot(direction, shading.up.xyz);
    float above = smoothstep(-1., 1., height / (.02 + 1.5 * roughness));
    vec3 sky = mix(vec3(1.9, 1.9, 1.95), vec3(.9, 1., 1.2), sqrt(abs(height)));
    vec3 studio = mix(vec3(.36, .33, .3) * (1. - height), sky, above) * shading.sky_tint.rgb;
    vec3 blurred = normalize(direction + shading.up.xyz * (roughness * height) + TINY);
    return mix(shading.ambient * studio * 1.5, backdrop(blurred), .4);
#endif
}

// GGX, times pi as `key` is, and widened by the key light's own size.
float highlight(Spot spot, float roughness) {
    const float KEY_WIDTH = .035;
    float width = roughness * roughness + KEY_WIDTH, square = width * width;
    float near = dot(spot.normal, normalize(spot.to_key - spot.ray + TINY));
    float falloff = near * near * (square - 1.) + 1.;
    float lit = max(dot(spot.normal, spot.to_key), 0.), seen = abs(dot(spot.normal, spot.ray));
    float hidden = mix(2. * lit * seen, lit + seen, width);
    return square / (falloff * falloff) * .5 * lit / max(hidden, 1e-3);
}

// Where the sky is hidden, other surfaces would show.
vec3 seen_along(vec3 direction, Spot spot, float roughness) {
    return mix(.5 * spot.light, surroundings(direction, roughness), spot.open);
}

// All that a white metal would reflect.
vec3 reflection(Spot spot, float roughness) {
    return seen_along(reflect(spot.ray, spot.normal), spot, roughness) +
           spot.key * highlight(spot, roughness);
}

// A rough coat shows no image of the surroundings, and their glare would only bleach its colour.
vec3 gloss_light(vec3 color, Spot spot, float roughness) {
    const float COAT = .04;
    float polish = (1. - roughness) * (1. - roughness);
    float share = mix(COAT, 1., grazing(abs(dot(spot.normal, spot.ray)))) * polish * polish;
    vec3 around = seen_along(reflect(spot.ray, spot.normal), spot, roughness);
    return mix(color * spot.light, around, share) +
           COAT * sqrt(polish) * spot.key * highlight(spot, roughness);
}

// Of what the last glass to be shaded lets through, the share that a glint of the key light hides.
float glint = 0.;

// Of what the glass covers. A plain live frame has no layers, so there the surroundings show
// through.
vec3 glass_light(Material glass, vec3 color, Spot spot) {
    float cosine = abs(dot(spot.normal, spot.ray));
    float reflected = glass_reflectance(glass, cosine), cover = glass_cover(glass, color, cosine);
    vec3 own = (cover - reflected) * color * spot.light + reflected * reflection(spot, 0.);
#if PEEL
    glint = min(largest(spot.key) * highlight(spot, 0.) * reflected, 1.);
    return own / mix(cover, 1., glint);
#elif DITHER
    return own / glass_cover(glass, color, GLASS_SLANT);
#else
    vec3 behind = seen_along(refract(spot.ray, spot.normal, 1. / glass.number), spot, .1);
    return own + (1. - cover) * color * behind;
#endif
}

// `color` is linear, and `sheen` the faint highlight that matte surfaces have.
vec3 material_light(Material material, vec3 color, vec3 sheen, Spot spot) {
    color *= 1. - material.dimming;
    if (material.kind == MATERIAL_GLASS)
        return glass_light(material, color, spot);
    float rise = grazing(abs(dot(spot.normal, spot.ray)));
    vec3 own = color * spot.light + sheen;
    if (material.kind == MATERIAL_GLOSS)
        own = gloss_light(color, spot, material.number);
    if (material.kind == MATERIAL_METAL)
        own = mix(color, vec3(1), rise * (1. - material.number)) *
              reflection(spot, material.number);
    if (material.kind == MATERIAL_LIGHT)
        own = color * material.number;
    return mix(own, reflection(spot, 0.), material.mirror);
}
