// The sky's shadows are soft, so each cell takes the mean of 16 rays that start at about its
// depth, four toward each quarter. They lie apart, since shading joins the neighbours.
#include "shade/cells.glsl"

uniform usamplerBuffer sky_rays;
layout(r32ui) writeonly uniform uimageBuffer sky_shares_image;

const float NEAR_ENOUGH = .12; // octaves of depth

void main() {
    Cell cell = take_cell(1);
    vec2 sum = vec2(0);
    for (int i = 0; i < 16; i++) {
        ivec2 other = (cell.pixel >> 1) + 3 * ivec2(i & 3, i >> 2) - 4;
        other = abs(other); // mirrored at the edges, which keeps the quarters
        other = min(other, 2 * (view.size - 1 >> 1) - other);
        uint word = texelFetch(sky_rays, cell_index(other, 1)).x;
        float gap = float(int(word >> 8) - int(cell.key >> 8)) /
                    (NEAR_ENOUGH * float(1 << DEPTH_MANTISSA_BITS - 8));
        sum += vec2(cell_share(word), 1) / (1. + gap * gap * gap * gap);
    }
    if (cell.exists)
        imageStore(sky_shares_image, cell.index, uvec4(cell_word(cell.key, sum.x / sum.y)));
}
