// Builds the depth pyramid, and lists the bins in which a pixel has an owner.
#include "raster/pyramid.glsl"

uniform usamplerBuffer owners_quads;

bool has_owner(ivec2 bin) {
    uvec4 common_bits = uvec4(NONE);
    for (int i = 0; i < 2 * BIN_SIDE; i++) {
        ivec2 first = bin * BIN_SIDE + ivec2(4 * (i & 1), i >> 1);
        common_bits &= texelFetch(owners_quads, pixel_index(first) >> 2);
    }
    return common_bits != uvec4(NONE);
}

void main() {
    Bin bin = build_pyramid();
    list_bin(LIST_OWNED, bin, bin.exists && has_owner(bin.place));
}
