// Sums the depths at a grid of pixels. Keys are nearly logarithms, so their mean is the picture's
// typical depth, by which fog and the depth shades follow the scale of the view.
#include "canvas.glsl"

layout(std430) buffer tally_block { uint tally_out[]; };

void main() {
    uint index = invocation();
    vec2 share = (vec2(index % GAUGE_SIDE, index / GAUGE_SIDE) + .5) / float(GAUGE_SIDE);
    uint key = depth_at(ivec2(share * vec2(view.size)));
    if (depth_is_surface(key)) {
        atomicAdd(tally_out[TALLY_DEPTHS], key >> GAUGE_SHIFT);
        atomicAdd(tally_out[TALLY_SURFACES], 1u);
    }
}
