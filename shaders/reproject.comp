// Carries the nodes of the frame before that held a slot into this frame's view space and list.
// Reads their claims, the keys and who won a pixel. At this point only the roots are in the set of
// stored ids, and a root replaces its older self. args.x is their number; the motion's step is in
// units of 2^args.y.
#include "tree.glsl"

#include "id_set.glsl"
#include "prune_result.glsl"

uniform usamplerBuffer previous_nodes;
uniform usamplerBuffer node_claims;
uniform usamplerBuffer marks;
layout(rgba32ui) writeonly uniform uimageBuffer nodes_image;

void main() {
    int index = int(invocation());
    if (index >= int(args.x))
        return;
    Node node = node_fetch(previous_nodes, index);
    uvec2 claim = texelFetch(node_claims, index).xy;
    if (claim.x == NONE || id_set_find(node.id) >= 0)
        return;
    if (!holds_slot(claim)) {
        atomicAdd(counts[COUNT_LOST], 1u);
        return;
    }
    Affine motion = affine_unpack(tree.camera_move[0], tree.camera_move[1], tree.camera_move[2]);
    motion.centre *= power_of_two(int(args.y) - node.exponent);
    // A step that dwarfs the node's distance leaves none of its digits.
    if (largest(abs(motion.centre)) > 1e5)
        return;
    node.matrix = affine_compose(motion, node.matrix);
    node_normalize(node);
    node.flags = node.flags & ~FLAG_WON | (texelFetch(marks, index).x != 0u ? FLAG_WON : 0u);
    uint at = append(LIST_NODES);
    if (at < tree.node_capacity)
        NODE_STORE(nodes_image, at, node)
}
