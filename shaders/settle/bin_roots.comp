// Writes the masks of tree/root_bins.glsl for a walk, a word an invocation.
#include "settle/walk.glsl"

layout(std430) writeonly buffer root_bins_block { uint root_bins_out[]; };

void main() {
    uint bin = invocation() / root_words(), word = invocation() % root_words(), mask = 0u;
    ivec2 low = ivec2(bin % bins_a_row(), bin / bins_a_row()) << walk.bin_shift;
    if (low.y >= view.size.y)
        return;
    Rect square = Rect(low, min(low + (1 << walk.bin_shift), view.size) - 1);
    for (uint bit = 0u; bit < 32u; bit++)
        mask |= root_may_show(32u * word + bit, square, int(walk.bin_shift)) ? 1u << bit : 0u;
    root_bins_out[invocation()] = mask;
}
