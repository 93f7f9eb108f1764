// Reads the shadow maps that map_shadows.comp writes.

uniform usamplerBuffer shadows;

const uint SHADOW_ALPHA_MASK = 63u;
// In texels: a map draws points as large as those, which stand out of the true surface.
const float ROUGHNESS = .7;

// A point and its surface's normal, in the view space of a map.
struct Receiver {
    int map;
    vec3 point, normal;
};

// A texel holds the first surface, with its alpha in the low bits, and the one that shuts the light
// out. The receiver counts as a plane, so that a slope does not shadow itself.
float light_at(Receiver receiver, ivec2 texel) {
    texel = clamp(texel, 0, shading.map_side - 1);
    ShadowMap map = shading.maps[receiver.map];
    vec3 ray = normalize(vec3(vec2(texel) + .5 - .5 * float(shading.map_side), map.focal));
    float range = length(receiver.point), width = range / map.focal;
    float facing = max(-dot(ray, receiver.normal), .05);
    float slide = dot(ray * range - receiver.point, receiver.normal) / facing;
    float span = range + min(slide, 0.) - map.near - width * (.5 + ROUGHNESS / facing);

    int at = (receiver.map * shading.map_side + texel.y) * shading.map_side + texel.x;
    uvec2 words = texelFetch(shadows, at).xy;
    float alpha = float(words.x & SHADOW_ALPHA_MASK) / float(SHADOW_ALPHA_MASK);
    return span > uintBitsToFloat(words.y) ? 0. : span > uintBitsToFloat(words.x) ? 1. - alpha : 1.;
}

// The share of the key light that reaches a point, by the first map that holds it.
float light_reaching(vec3 point, vec3 normal) {
    Receiver receiver = Receiver(-1, point, normal);
    vec2 position = vec2(0);
    float middle = .5 * float(shading.map_side);
    for (int i = MOST_SHADOW_MAPS - 1; i >= 0; i--) {
        ShadowMap map = shading.maps[i];
        mat3 axes = mat3(map.matrix[0].xyz, map.matrix[1].xyz, map.matrix[2].xyz);
        vec3 in_map = axes * point + vec3(map.matrix[0].w, map.matrix[1].w, map.matrix[2].w);
        vec2 at = in_map.xy * (map.focal / max(in_map.z, TINY));
        if (i < shading.map_count && in_map.z > 0. && max(abs(at.x), abs(at.y)) < middle - 2.) {
            receiver = Receiver(i, in_map, axes * normal);
            position = at + middle;
        }
    }
    if (receiver.map < 0)
        return 1.;
    position += shading.jitter - 1.;
    ivec2 texel = ivec2(floor(position));
    vec2 share = fract(position);
    return mix(mix(light_at(receiver, texel), light_at(receiver, texel + ivec2(1, 0)), share.x),
               mix(light_at(receiver, texel + ivec2(0, 1)), light_at(receiver, texel + 1), share.x),
               share.y);
}
