// Writes a small picture of the depths, args.x by args.y, from which the CPU places the shadow
// maps. Each texel has the nearest of four pixels, so that thin things are not missed in every
// frame.
#include "raster/visbuffer.glsl"

layout(std430) writeonly buffer coarse_depths_block { uint coarse_depths_out[]; };

void main() {
    ivec2 texel = place_in_rows(int(invocation()), int(args.x));
    uint nearest = NONE;
    for (int i = 0; i < 4; i++) {
        vec2 share = (vec2(texel) + .25 + .5 * vec2(i & 1, i >> 1)) / vec2(args.xy);
        uint key = depth_at(min(ivec2(share * vec2(view.size)), view.size - 1));
        nearest = key != 0u ? min(nearest, key) : nearest;
    }
    if (texel.y < int(args.y))
        coarse_depths_out[invocation()] = nearest;
}
