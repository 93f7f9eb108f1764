// Reads the key light's shadow maps, which map_shadows.comp writes.
#include "shade/shadow_map.glsl"

// In texels: a map draws points as large as those, which stand out of the true surface.
const float ROUGHNESS = .7;

// A point and its surface's normal, in the view space of a map.
struct Receiver {
    vec3 point, normal;
    MapGrid grid;
    vec4 beyond;
    float bias, texel;
};

// The receiver counts as a plane, so that a slope does not shadow itself.
float light_at(Receiver receiver, ivec2 texel) {
    MapGrid grid = receiver.grid;
    vec3 ray = vec3((vec2(texel) + .5 - .5 * float(grid.side)) / grid.focal, 1);
    float width = receiver.bias * receiver.point.z / grid.focal;
    float facing = max(-dot(ray, receiver.normal), .05);
    float slide = dot(ray * receiver.point.z - receiver.point, receiver.normal) / facing;
    float depth = receiver.point.z + min(slide, 0.) - width * (.5 + ROUGHNESS / facing);
    Casters casters = casters_at(grid, texel);
    return depth > casters.opaque ? 0. : depth > casters.first ? 1. - casters.alpha : 1.;
}

// By the first map that holds it. Where none does, its grid has no side.
Receiver receiver_of(vec3 point, vec3 normal, vec3 displacement) {
    Receiver receiver = Receiver(vec3(0, 0, 1), normal, MapGrid(1., 0, 0), shading.beyond_maps,
                                 1., missing_texel());
    for (int i = SHADOW_MAPS - 1; i >= 0; i--) {
        ShadowMap map = shading.maps[i];
        vec3 in_map = point_in_map(map, point - displacement * map.age);
        if (map_holds(map, in_map, 2.))
            receiver = Receiver(in_map, map_axes(map) * normal, grid_of(map), map.beyond,
                                map.bias, in_map.z * map.texel);
    }
    receiver.normal = normalize(receiver.normal + TINY);
    return receiver;
}

// The share of the key light that reaches a point. If its map is some frames old, the point is
// taken back by its displacement in each, or what moves would run into its own shadow.
float light_reaching(vec3 point, vec3 normal, vec3 displacement) {
#if SHADOW_MAPS == 0
    return 1.;
#else
    Receiver receiver = receiver_of(point, normal, displacement);
    vec2 position = map_position(receiver.grid, receiver.point);
    vec2 across = clamp(position / max(float(receiver.grid.side), 1.), 0., 1.);
    vec2 sides = mix(receiver.beyond.xy, receiver.beyond.zw, across.y);
    position += shading.jitter.xy - 1.;
    ivec2 texel = ivec2(floor(position));
    vec2 share = fract(position);
    float near =
        mix(mix(light_at(receiver, texel), light_at(receiver, texel + ivec2(1, 0)), share.x),
            mix(light_at(receiver, texel + ivec2(0, 1)), light_at(receiver, texel + 1), share.x),
            share.y);
    float light = min(receiver.grid.side > 0 ? near : 1., mix(sides.x, sides.y, across.x));
    return mix(light, min(light, shading.key_at_eye), coarseness(receiver.texel, point));
#endif
}
