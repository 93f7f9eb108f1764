// Reprojection scatter for the stored nodes: each that is still wanted competes for a slot. Writes
// claims and keys.
#include "tree.glsl"

#include "prune.glsl"
#include "ray_test.glsl"

layout(r32ui) uniform uimageBuffer marks_image;
layout(std430) buffer node_claims_block { uvec2 node_claims_out[]; };

void main() {
    int index;
    if (!take(LIST_NODES, index))
        return;
    Node node = node_fetch(nodes, index);
    node.flags |= imageLoad(marks_image, index).x != 0u ? FLAG_WON : 0u; // see update_matrices.comp
    Footprint print = footprint_of(node);
    bool replaced = is_hollow(node) || print.stale || is_piece(print);
    bool visible = is_wanted(node, print);
    // Leaves and occluders are tested ray by ray here, and other parents in list_children.comp.
    if (visible && !replaced && (node.flags & FLAG_WON) == 0u) {
#if SHAPES >> KIND_BOX != 0
        if (is_leaf(node, print) || is_occluder(node, print.solid))
            visible = is_visible(node, print);
#else
        if (is_leaf(node, print) && (tree.switches & SWITCH_NO_PYRAMID) == 0u)
            visible = leaf_is_visible(node, print);
#endif
    }
    imageStore(marks_image, index, uvec4(0));
    bool kept = visible && !replaced;
    uvec2 claim =
        kept ? claim_for(node, print) : uvec2(NONE, visible ? CLAIM_REPLACED : CLAIM_HIDDEN);
    node_claims_out[index] = claim;
    if (kept)
        prune(claim);
}
