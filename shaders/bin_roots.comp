// For each bin of pixels, writes a mask of the roots that may show in it, a word an invocation.
// Close to a large scene there are thousands of roots, too many for each ray to test.
#include "walk.glsl"

#include "ray_test.glsl"

layout(std430) buffer walk_bins_block { uint walk_bins_out[]; };

bool may_show(Node root, RayPacket packet, uint farthest) {
    Shape bounds = shape_of(KIND_BOX, culling_box(root, false));
    float entry = ray_packet_entry(packet, bounds) * (1. - 8. * ROUNDING);
    return entry == 0. || entry > 0. && depth_key(entry, depth_offset(root.exponent)) <= farthest;
}

void main() {
    uint bin = invocation() / words_a_bin(), word = invocation() % words_a_bin();
    ivec2 low = ivec2(bin % bins_a_row(), bin / bins_a_row()) << walk.bin_shift;
    if (low.y >= view.size.y)
        return;
    ivec2 high = min(low + (1 << walk.bin_shift), view.size) - 1;
    RayPacket packet = ray_packet_of(Rect(low, high));
    uint farthest = farthest_drawn(low, high), mask = 0u;
    for (uint bit = 0u; bit < 32u; bit++) {
        uint number = 32u * word + bit;
        Node root = node_fetch(walk_roots, int(min(number, walk.root_count - 1u)));
        mask |= number < walk.root_count && may_show(root, packet, farthest) ? 1u << bit : 0u;
    }
    walk_bins_out[invocation()] = mask;
}
