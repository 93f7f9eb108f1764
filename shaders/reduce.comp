// Builds the two levels of the depth pyramid above level args.x, with the farthest depth under each
// texel, and notes the nearest of all. Levels are padded with zeros to whole blocks of 4 x 4.
#include "canvas.glsl"

layout(std430) buffer depth_block { uint depth_out[]; };
layout(std430) buffer counts_block { uint counts[]; };

void main() {
    ivec3 from = ivec3(view.levels[args.x]);
    ivec2 block = place_in_rows(int(invocation()), from.y >> 2);
    if (block.y >= from.z >> 2)
        return;
    ivec3 half_size = ivec3(view.levels[args.x + 1u]), quarter = ivec3(view.levels[args.x + 2u]);
    uint block_far = 0u, block_near = NONE;
    for (int quad = 0; quad < 4; quad++) {
        ivec2 texel = 2 * block + ivec2(quad & 1, quad >> 1);
        uint far = 0u;
        for (int i = 0; i < 4; i++) {
            ivec2 tap = 2 * texel + ivec2(i & 1, i >> 1);
            uint key = texelFetch(depth, from.x + tap.y * from.y + tap.x).x;
            far = max(far, key);
            block_near = min(block_near, key - 1u); // an unwanted pixel wraps round
        }
        depth_out[half_size.x + texel.y * half_size.y + texel.x] = far;
        block_far = max(block_far, far);
    }
    depth_out[quarter.x + block.y * quarter.y + block.x] = block_far;
    if (args.x == 0u && block_near < NONE - 1u && ~block_near > counts[COUNT_NEAREST])
        atomicMax(counts[COUNT_NEAREST], ~block_near);
}
