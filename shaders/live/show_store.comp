// Paints the store: the map on the left, its history buffers down the right and the pool under
// them. Slots of nodes that won a pixel are gold, and the rest run from cyan to violet as priority
// falls.
#include "tree/tree.glsl"

#include "shade/output.glsl"
#include "live/map.glsl"

uniform usamplerBuffer keys;

vec3 color_of(uint key) {
    float priority = float(key >> 24);
    vec3 ranked = mix(vec3(.1, .85, .9), vec3(.45, .15, .75), smoothstep(70., 170., priority));
    return key == NONE ? vec3(.07, .08, .11) : priority < 8. ? vec3(1, .78, .25) : ranked;
}

// The least key of a tile, at a place from 0 to 1 on a level.
uint best_in_tile(uint level, vec2 place) {
    uint side = tree.grid >> level;
    uvec2 tile = min(uvec2(place * float(side)), side - 1u);
    int first = int(first_slot_of_level(level) + (tile.y * side + tile.x) * TILE_SLOTS);
    uint best = NONE;
    for (int i = 0; i < int(TILE_SLOTS); i++)
        best = min(best, texelFetch(keys, first + i).x);
    return best;
}

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    // In units of the map's side.
    vec2 at = (vec2(pixel) + .5) / view.picture * vec2(1.5, 1);
    uint level = at.x < 1.     ? 0u
                 : at.y >= .5  ? 1u
                 : at.y < .25  ? STORE_LEVELS
                 : at.x < 1.25 ? 2u
                               : 3u;
    const vec4 PANELS[5] = vec4[](vec4(0, 0, 1, 1), vec4(1, .5, .5, .5), vec4(1, .25, .25, .25),
                                  vec4(1.25, .25, .25, .25), vec4(1, 0, .5, .25));
    vec2 place = clamp((at - PANELS[level].xy) / PANELS[level].zw, 0., 1.);
    uint in_pool = tree.map_slots + spread(hash_mix(invocation()), 2u * tree.pool_slots);
    uint key = level < STORE_LEVELS ? best_in_tile(min(level, STORE_LEVELS - 1u), place)
                                    : texelFetch(keys, int(in_pool)).x;
    vec2 margin = min(place, 1. - place) * PANELS[level].zw * view.picture / vec2(1.5, 1);
    vec3 color = min(margin.x, margin.y) < 1. ? vec3(0) : srgb_decode(color_of(key));
    int index = output_index(pixel);
    imageStore(pixels_image, index, uvec4(output_color(index, color, vec4(color, 1), vec3(0))));
}
