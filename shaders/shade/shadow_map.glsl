// The texels of the shadow maps, and how a point of view space finds them.
#include "shade/shading.glsl"

uniform usamplerBuffer shadows;

// The part of a ShadowMap that a lookup needs. llvmpipe is slow to index a block by a variable.
struct MapGrid {
    float focal;
    int side, first;
};

// A texel has the depth of the first surface, with its alpha in the low bits, and of the one that
// shuts the light out. Depths are along the map's axis, and are kept less 1.
struct Casters {
    float first, alpha, opaque;
};

MapGrid grid_of(ShadowMap map) {
    return MapGrid(map.focal, map.side, map.first);
}

Casters casters_at(MapGrid grid, ivec2 texel) {
    texel = max(min(texel, grid.side - 1), 0);
    uvec2 words = texelFetch(shadows, grid.first + texel.y * grid.side + texel.x).xy;
    return Casters(uintBitsToFloat(words.x) + 1.,
                   float(int(words.x & SHADOW_ALPHA_MASK)) / float(SHADOW_ALPHA_MASK),
                   uintBitsToFloat(words.y) + 1.);
}

mat3 map_axes(ShadowMap map) {
    return mat3(map.matrix[0].xyz, map.matrix[1].xyz, map.matrix[2].xyz);
}

float map_growth() {
    return power_of_two(clamp(scale.unit_exponent - shading.map_exponent, -40, 40));
}

// `point` is in the units of the picture's scale.
vec3 point_in_map(ShadowMap map, vec3 point) {
    return map_axes(map) * (point * map_growth()) +
           vec3(map.matrix[0].w, map.matrix[1].w, map.matrix[2].w);
}

// With so many texels to spare.
bool map_holds(ShadowMap map, vec3 point, float margin) {
    float room = .5 * float(map.side) - margin;
    return room > 0. && max(abs(point.x), abs(point.y)) * map.focal < room * point.z;
}

// From 0 to 1, as a texel grows from a small part of a point's distance from the eye to a large
// one. A settled frame's maps are made to fit.
float coarseness(float texel, vec3 point) {
    return shading.temporal != 0u ? smoothstep(.1, .3, texel / (length(point) * map_growth())) : 0.;
}

// What stands for a texel where there is no map. The eye says nothing of what is far away.
float missing_texel() {
    return .5 * scale.typical_depth * map_growth();
}

vec2 map_position(MapGrid grid, vec3 point) {
    vec2 position = point.xy * (grid.focal / max(point.z, TINY)) + .5 * float(grid.side);
    return clamp(position, vec2(0), vec2(grid.side));
}
