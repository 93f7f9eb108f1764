// Makes each node's matrix afresh from its stored ancestors, up to a root. Subtrees so follow what
// moves in the same frame, and rounding errors cannot grow with the zoom. If args.x is set
// the scene has moved, so a node whose line to the root is broken is nowhere: it becomes hollow,
// and is made again. So does one that has moved past a size limit.
#include "tree/tree.glsl"

uniform usamplerBuffer link_matrices;
layout(rgba32ui) writeonly uniform uimageBuffer previous_nodes_image;
layout(std430) buffer kin_block { Kin kin_out[]; };

const int MOST_STEPS = 4096;

Affine link_matrix(uint call) {
#if VARIED_TERMS
    return affine_fetch(link_matrices, int(call) * CALL_TEXELS);
#else
    return affine_fetch(calls, int(call) * CALL_TEXELS);
#endif
}

uvec2 color_by_link(Node node, Node parent, uint link) {
    uvec2 typical = typical_color(node.call, parent, node.seed);
#if VARIED_TERMS
    return link == node.call ? typical : texelFetch(link_matrices, int(link) * CALL_TEXELS + 3).xy;
#else
    return typical;
#endif
}

// The parent's index, or NONE, and the call from there.
uvec2 link_of(int index) {
    uvec2 link = texelFetch(kin, index).xy;
    return uvec2(link.x != NONE ? uint(source_parent(link.x)) : NONE, link.y);
}

void main() {
    int index;
    if (!take_node(index))
        return;
    Node node = node_fetch(nodes, index);
    uvec2 link = link_of(index);
    if (link.x != NONE) {
        Node parent = node_fetch(nodes, int(link.x));
        node.color = node.cell != 0u ? parent.color : color_by_link(node, parent, link.y);
    }

    Affine below = Affine(mat3(1), vec3(0));
    int top = index;
    bool winner = marks_of(index).favourites != 0u;
    for (int steps = 0; link.x != NONE && steps < MOST_STEPS; steps++) {
        if (link.y != NONE)
            below = affine_compose(link_matrix(link.y), below);
        top = int(link.x);
        link = link_of(top);
        // Winners need their ancestors now, so those rank with them.
        if (args.x != 0u && winner)
            kin_out[top].needed = 1u;
    }
    Node root = node_fetch(nodes, top);
    node.matrix = affine_compose(root.matrix, below);
    node.exponent = root.exponent;
    node_normalize(node);
    if (args.x != 0u && (top >= int(tree.root_count) ||
                         !within_size_limits(node.call, node.flags, node.matrix, node.exponent))) {
        node.flags = uint(KIND_GROUP);
        node.body = node.cell = 0u;
    }
    NODE_STORE(previous_nodes_image, index, node)
}
