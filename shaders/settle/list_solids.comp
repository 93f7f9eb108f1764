// Takes the solid at which a walker has stopped off its stack, and lists it for round args.x, to be
// drawn at that one pixel. It goes to the pass that would draw it in a sweep, so its depth is the
// same to the bit.
#include "settle/walk.glsl"

#include "raster/raster.glsl"
#include "tree/listing.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer nodes_image;
layout(std430) buffer marks_block { Marks marks_out[]; };
layout(std430) buffer kin_block { Kin kin_out[]; };

// A second test of a solid this small for its distance would be mostly rounding, so a rough walk
// takes the first for a hit.
const float SPECK = 5e-7;

// Returns the mask of the children that are to be drawn.
uint stage_solid(int index, out bool leaf) {
    walkers[walker_number].at_solid = 0u;
    uint level = --walkers[walker_number].height;
    ivec2 pixel = place_in_rows(int(walkers[walker_number].pixel), view.stride);
    Node node = stack_node(level), parent = stack_node(max(level, 1u) - 1u);
    float span = length(node.matrix.centre);
    bool speck = walk.rough != 0u && affine_longest_side(node.matrix) < SPECK * span;
    if (speck) {
        uint offset = depth_offset(node.exponent) + (node.id & RANK_MASK);
        Sample own = Sample(pixel_index(pixel), key_of_hit(span, offset, depth_floor(pixel)),
                            owner_source(index, 0u));
        if (raster(own))
            list_tie(own);
    }
    leaf = !speck && level > 0u && node_kind(node) <= KIND_TRIANGLE &&
           is_leaf(parent, footprint_of(parent));
    if (leaf)
        node = parent;
    NODE_STORE(nodes_image, index, node)
    marks_out[index] = Marks(NONE, 0u, 0u, leaf ? 0u : cell_of_pixel(pixel));
    kin_out[index].call = cell_of_pixel(pixel);
    return speck ? 0u : leaf ? mask_of_calls(parent) : 1u;
}

void main() {
    int index = int(walk.first_solid + invocation());
    bool leaf = false;
    uint children = 0u;
    if (take_walker() && walkers[walker_number].at_solid != 0u)
        children = stage_solid(index, leaf);
    list_node(uvec2(LIST_LEAVES(args.x), LIST_PARENTS(args.x)),
              uint(index) | (leaf ? ENTRY_FLAG : 0u), uvec2(leaf, !leaf) * children);
}
