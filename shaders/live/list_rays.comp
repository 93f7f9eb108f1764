// Lists the pixels that have the mark of doubt args.x. A work group takes a square of them, and if
// it has any, also finds the roots that may show there.
#include "tree/tree.glsl"

#include "tree/root_bins.glsl"

uniform usamplerBuffer doubts, doubts_quads;
layout(r32ui) writeonly uniform uimageBuffer ray_pixels_image;
layout(std430) writeonly buffer root_bins_block { uint root_bins_out[]; };

const int RAY_BIN_LEVEL = 5;
shared uint root_masks[MOST_ROOTS / 32u];

int index_at(int level, ivec2 pixel) {
    ivec2 place = ivec2(view.levels[level].xy), texel = pixel >> level;
    return place.x + texel.y * place.y + texel.x;
}

bool is_marked(int level, ivec2 pixel) {
    return texelFetch(doubts, index_at(level, pixel)).x == args.x;
}

// A mask of the 4 x 4 pixels from `first` on.
uint doubtful_pixels(ivec2 first) {
    uint mask = 0u, wanted = 0u;
    for (int level = 2; level < PYRAMID_LEVELS; level++)
        mask |= is_marked(level, first) ? 0xffffu : 0u;
    for (int i = 0; i < 4; i++) {
        ivec2 quarter = 2 * ivec2(i & 1, i >> 1);
        mask |= is_marked(1, first + quarter) ? 0x33u << 4 * quarter.y + quarter.x : 0u;
        int quad = index_at(0, first + ivec2(0, i)) >> 2;
        uvec4 bits = uvec4(1, 2, 4, 8) << 4 * i;
        uvec4 own = bits * uvec4(equal(texelFetch(doubts_quads, quad), uvec4(args.x)));
        uvec4 shown = bits * uvec4(notEqual(texelFetch(pyramid_quads, quad), uvec4(0)));
        mask |= own.x | own.y | own.z | own.w;
        wanted |= shown.x | shown.y | shown.z | shown.w;
    }
    return mask & wanted;
}

void bin_roots(int bin, Rect square, bool wanted) {
    for (uint word = LANE; word < root_words(); word += GROUP_SIZE)
        root_masks[word] = 0u;
    meet();
    uint number = LANE;
    if (wanted) do {
        if (root_may_show(number, square, RAY_BIN_LEVEL))
            atomicOr(root_masks[number >> 5], 1u << (number & 31u));
        number += GROUP_SIZE;
    } while (number < tree.root_count);
    meet();
    for (uint word = LANE; word < root_words() && wanted; word += GROUP_SIZE)
        root_bins_out[uint(bin) * root_words() + word] = root_masks[word];
}

void main() {
    int bin = int(invocation() / GROUP_SIZE);
    ivec2 low = place_in_rows(bin, ray_bins().x) * RAY_BIN_SIDE;
    ivec2 first = low + 4 * ivec2(LANE & 7u, LANE >> 3);
    bool within = all(lessThan(first, view.size));
    uint mask = within ? doubtful_pixels(within ? first : ivec2(0)) : 0u;
    mask &= counts[COUNT_ON_TRIAL] != 0u ? 1u : NONE;
    uint at = append(LIST_RAYS, uint(bitCount(mask)));
    bool any_ray = group_sum_is_positive();
    if (mask != 0u) do {
        int bit = lowest_bit(mask);
        int pixel = pixel_index(first + ivec2(bit & 3, bit >> 2));
        imageStore(ray_pixels_image, int(at++), uvec4(pixel));
        mask &= mask - 1u;
    } while (mask != 0u);
    bin_roots(bin, Rect(min(low, view.size - 1), min(low + RAY_BIN_SIDE, view.size) - 1), any_ray);
}
