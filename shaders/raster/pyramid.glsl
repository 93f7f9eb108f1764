// Builds the depth pyramid above its first level, which is a plain copy of the depths. An
// invocation reduces a bin, and a work group its 8 x 8 bins.
#include "raster/visbuffer.glsl"

#include "lib/lists.glsl"

uniform usamplerBuffer depth_quads;
layout(r32ui) writeonly uniform uimageBuffer pyramid_image, bins_image;
layout(rgba32ui) writeonly uniform uimageBuffer pyramid_quads_image;

const int BIN_LEVEL = 3;
shared uint farthest_of_bin[GROUP_SIZE];

struct Bin {
    ivec2 place;
    bool exists;
    uint nearest; // surface, or NONE
    bool blank;   // every pixel is wanted, and has nothing
};

void store_texel(int level, ivec2 texel, uint farthest) {
    ivec3 layout_ = ivec3(view.levels[level]);
    if (all(lessThan(texel, layout_.yz)))
        imageStore(pyramid_image, layout_.x + texel.y * layout_.y + texel.x, uvec4(farthest));
}

uvec4 halve(uvec4 left, uvec4 right) {
    return max(uvec4(left.xz, right.xz), uvec4(left.yw, right.yw));
}

// Returns the row of the next level that two rows of a bin make.
uvec4 reduce_rows(inout Bin bin, int row) {
    uvec4 columns[2] = uvec4[](uvec4(0), uvec4(0));
    for (int i = 0; i < 4; i++) {
        ivec2 within = ivec2(4 * (i & 1), 2 * row + (i >> 1));
        uvec4 keys = texelFetch(depth_quads, pixel_index(bin.place * BIN_SIDE + within) >> 2);
        columns[i & 1] = max(columns[i & 1], keys);
        bin.blank = bin.blank && keys == uvec4(NONE);
        keys = max(keys - 1u, keys); // an unwanted pixel wraps round
        bin.nearest = min(bin.nearest, min(min(keys.x, keys.y), min(keys.z, keys.w)));
    }
    uvec4 halved = halve(columns[0], columns[1]);
    ivec2 level = ivec2(view.levels[1].xy);
    int first = level.x + (4 * bin.place.y + row) * level.y >> 2;
    imageStore(pyramid_quads_image, first + bin.place.x, halved);
    return halved;
}

uint reduce_bin(inout Bin bin) {
    uvec4 low = max(reduce_rows(bin, 0), reduce_rows(bin, 1));
    uvec4 quarters = halve(low, max(reduce_rows(bin, 2), reduce_rows(bin, 3)));
    for (int i = 0; i < 4; i++)
        store_texel(2, 2 * bin.place + ivec2(i & 1, i >> 1), quarters[i]);
    return max(max(quarters.x, quarters.y), max(quarters.z, quarters.w));
}

Bin build_pyramid() {
    ivec2 bins = ivec2(view.levels[0].yz) / BIN_SIDE, own = ivec2(LANE & 7u, LANE >> 3);
    ivec2 place = 8 * place_in_rows(int(invocation() / GROUP_SIZE), (bins.x + 7) / 8) + own;
    Bin bin = Bin(place, all(lessThan(place, bins)), NONE, true);
    uint farthest = bin.exists ? reduce_bin(bin) : 0u;
    store_texel(BIN_LEVEL, place, farthest);
    for (int level = 1; level < PYRAMID_LEVELS - BIN_LEVEL; level++) {
        meet();
        farthest_of_bin[LANE] = farthest;
        meet();
        uint beside = LANE ^ 1u << level - 1, above = 8u << level - 1;
        farthest = max(max(farthest, farthest_of_bin[beside]),
                       max(farthest_of_bin[LANE ^ above], farthest_of_bin[beside ^ above]));
        if ((own & (1 << level) - 1) == ivec2(0))
            store_texel(BIN_LEVEL + level, place >> level, farthest);
    }
    return bin;
}

// A list of bins has an item for each of their pixels.
const uint BIN_PIXELS = uint(BIN_SIDE * BIN_SIDE);

uvec4 bin_word(Bin bin) {
    return uvec4(bin.place.x | bin.place.y << 16);
}

void list_bin(uint list, Bin bin, bool wanted) {
    uint at = append(list, wanted ? BIN_PIXELS : 0u);
    if (wanted)
        imageStore(bins_image, int(at / BIN_PIXELS), bin_word(bin));
}
