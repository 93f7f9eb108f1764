// Builds the two levels of the depth pyramid above level args.x, with the farthest depth under each
// texel. Levels are padded with zeros to whole blocks of 4 x 4.
#include "canvas.glsl"

layout(r32ui) uniform uimageBuffer depth_image;

void main() {
    ivec3 from = ivec3(view.levels[args.x]);
    ivec2 block = place_in_rows(int(invocation()), from.y >> 2);
    if (block.y >= from.z >> 2)
        return;
    ivec3 half_size = ivec3(view.levels[args.x + 1u]), quarter = ivec3(view.levels[args.x + 2u]);
    uint block_far = 0u;
    for (int quad = 0; quad < 4; quad++) {
        ivec2 texel = 2 * block + ivec2(quad & 1, quad >> 1);
        uint far = 0u;
        for (int i = 0; i < 4; i++) {
            ivec2 tap = 2 * texel + ivec2(i & 1, i >> 1);
            far = max(far, imageLoad(depth_image, from.x + tap.y * from.y + tap.x).x);
        }
        imageStore(depth_image, half_size.x + texel.y * half_size.y + texel.x, uvec4(far));
        block_far = max(block_far, far);
    }
    imageStore(depth_image, quarter.x + block.y * quarter.y + block.x, uvec4(block_far));
}
