// Reads the shadow maps that map_shadows.comp writes.

uniform usamplerBuffer shadows;

const uint SHADOW_ALPHA_MASK = 63u;

// A texel holds the first surface, with its alpha in the low bits, and the one that shuts the light out.
float light_at(int map, ivec2 texel, float span) {
    texel = clamp(texel, 0, film.map_side - 1);
    uvec2 words = texelFetch(shadows, (map * film.map_side + texel.y) * film.map_side + texel.x).xy;
    float alpha = float(words.x & SHADOW_ALPHA_MASK) / float(SHADOW_ALPHA_MASK);
    return span > uintBitsToFloat(words.y) ? 0. : span > uintBitsToFloat(words.x) ? 1. - alpha : 1.;
}

// The share of the key light that reaches a point, by the first map that holds it.
float light_reaching(vec3 point, vec3 normal, float facing) {
    int chosen = -1;
    vec2 position = vec2(0);
    float span = 0., middle = .5 * float(film.map_side);
    for (int i = MOST_SHADOW_MAPS - 1; i >= 0; i--) {
        ShadowMap map = film.maps[i];
        mat3 axes = mat3(map.frame[0].xyz, map.frame[1].xyz, map.frame[2].xyz);
        vec3 seen = axes * point + vec3(map.frame[0].w, map.frame[1].w, map.frame[2].w);
        // Stepping off the surface by its own slope across the taps keeps it from shadowing itself.
        float texel = abs(seen.z) / map.focal;
        seen += axes * normal * (texel * (.6 + 2. * sqrt(max(1. - facing * facing, 0.))));
        vec2 at = seen.xy * (map.focal / max(seen.z, TINY));
        if (i < film.map_count && seen.z > 0. && max(abs(at.x), abs(at.y)) < middle - 2.) {
            chosen = i;
            position = at + middle;
            span = length(seen) - map.near - texel;
        }
    }
    if (chosen < 0)
        return 1.;
    position += film.scatter - 1.;
    ivec2 texel = ivec2(floor(position));
    vec2 share = fract(position);
    return mix(mix(light_at(chosen, texel, span), light_at(chosen, texel + ivec2(1, 0), span), share.x),
               mix(light_at(chosen, texel + ivec2(0, 1), span), light_at(chosen, texel + 1, span), share.x),
               share.y);
}
