// Lists the patches of the canvas that have anything to shade, or all if args.x is set. It also
// finds the nearest depth, and sums one from each patch: keys are nearly logarithms, so their mean is
// the picture's typical depth, by which fog and the depth shades follow the scale of the view.
#include "canvas.glsl"

layout(std430) buffer tally_block { uint tally_out[]; };
layout(std430) buffer patches_block { uint patches_out[]; };

void main() {
    ivec2 patches = (view.size + PATCH_SIDE - 1) / PATCH_SIDE;
    ivec2 patch_ = place_in_rows(int(invocation()), patches.x);
    if (patch_.y >= patches.y)
        return;
    uint nearest = NONE;
    bool empty = true;
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x++) {
            uint key = depth_at(min(patch_ * PATCH_SIDE + ivec2(x, y), view.size - 1));
            nearest = min(nearest, key - 1u); // an unwanted pixel wraps round
            empty = empty && key == NONE;
        }

    if (!empty || args.x != 0u)
        patches_out[atomicAdd(tally_out[TALLY_PATCHES], 1u)] = uint(patch_.x | patch_.y << 16);
    if (nearest >= NONE - 1u)
        return;
    atomicMax(tally_out[TALLY_NEAREST], ~(nearest + 1u));
    // In two halves, so that no sum overflows.
    atomicAdd(tally_out[TALLY_OCTAVES], nearest >> DEPTH_MANTISSA_BITS);
    atomicAdd(tally_out[TALLY_FRACTIONS], nearest >> DEPTH_MANTISSA_BITS - 8 & 255u);
    atomicAdd(tally_out[TALLY_SURFACES], 1u);
}
