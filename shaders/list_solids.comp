// Takes the solid at which a walker has stopped off its stack, and lists it to be drawn at that one
// pixel. It goes to the pass that would draw it in any round, so its depth is the same to the bit.
#include "walk.glsl"

#include "ray_test.glsl"

const int MOST_SAMPLES = 1;
#include "raster.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer nodes_image;
layout(std430) buffer pending_block { uint pending_out[]; };
layout(std430) buffer leaves_block { uvec4 leaves_out[]; };
layout(std430) buffer pieces_block { uvec2 pieces_out[]; };

// A second test of a solid this small for its distance would be mostly rounding, so a rough walk
// takes the first for a hit.
const float SPECK = 5e-7;

void main() {
    int index = int(invocation());
    if (!take_walker() || walkers[walker_number].at_solid == 0u)
        return;
    walkers[walker_number].at_solid = 0u;
    uint level = --walkers[walker_number].height;
    ivec2 pixel = place_in_rows(int(walkers[walker_number].pixel), view.stride);
    Node node = stack_node(level), parent = stack_node(max(level, 1u) - 1u);
    float span = length(node.matrix.centre);
    if (walk.rough != 0u && affine_longest_side(node.matrix) < SPECK * span) {
        uint offset = depth_offset(node.exponent) + (node.id & RANK_MASK);
        raster_add(pixel, key_of_hit(span, offset, depth_floor(pixel)), 0u);
        raster_flush(child_source(index, 0), FRAGMENT_CELL);
    } else if (level > 0u && node_kind(node) <= KIND_BOX && is_leaf(parent, footprint_of(parent))) {
        pending_out[index] = 1u << (node.call - body_first(parent.body));
        leaves_out[append(LIST_LEAVES)].xyz = uvec3(index, rect_pack(Rect(pixel, pixel)));
        node = parent;
    } else {
        pieces_out[append(LIST_PIECES)] = uvec2(child_source(index, 0), cell_of_pixel(pixel));
    }
    NODE_STORE(nodes_image, index, node)
}
