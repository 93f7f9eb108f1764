// Builds the two levels of the depth pyramid above level args.x, with the farthest depth under each
// texel. Levels are padded with zeros to whole blocks of 4 x 4.
#include "visbuffer.glsl"

uniform usamplerBuffer depth_quads;
layout(r32ui) writeonly uniform uimageBuffer depth_image;

void main() {
    ivec3 from = ivec3(view.levels[args.x]);
    ivec2 block = place_in_rows(int(invocation()), from.y >> 2);
    if (block.y >= from.z >> 2)
        return;
    ivec3 half_size = ivec3(view.levels[args.x + 1u]), quarter = ivec3(view.levels[args.x + 2u]);
    uint block_far = 0u;
    for (int row = 0; row < 2; row++) {
        ivec2 texel = 2 * block + ivec2(0, row);
        int quad = (from.x + 2 * texel.y * from.y >> 2) + block.x;
        uvec4 columns =
            max(texelFetch(depth_quads, quad), texelFetch(depth_quads, quad + (from.y >> 2)));
        uvec2 far = max(columns.xz, columns.yw);
        int at = half_size.x + texel.y * half_size.y + texel.x;
        imageStore(depth_image, at, far.xxxx);
        imageStore(depth_image, at + 1, far.yyyy);
        block_far = max(block_far, max(far.x, far.y));
    }
    imageStore(depth_image, quarter.x + block.y * quarter.y + block.x, uvec4(block_far));
}
