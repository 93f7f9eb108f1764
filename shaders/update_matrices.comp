// Makes each node's matrix afresh from its stored ancestors, up to a root. Subtrees so follow what
// moves in the same frame, and rounding errors cannot grow with the zoom. Reads the nodes and
// writes them to the other list. If args.x is set the scene has moved, so a node whose line to the
// root is broken is nowhere: it becomes hollow, and is made again. So does one that has
// moved past a size limit.
#include "tree.glsl"

uniform usamplerBuffer links;
uniform usamplerBuffer link_matrices;
layout(rgba32ui) writeonly uniform uimageBuffer previous_nodes_image;
layout(r32ui) writeonly uniform uimageBuffer marks_image;

const int MOST_STEPS = 4096;

Affine link_matrix(uint call) {
#if VARIED_TERMS
    return affine_fetch(link_matrices, int(call) * CALL_TEXELS);
#else
    return call_matrix(call, 0u); // no seed matters
#endif
}

void main() {
    int index;
    if (!take(LIST_NODES, index))
        return;
    Node node = node_fetch(nodes, index);
    uvec2 link = texelFetch(links, index).xy;
    if (link.x != NONE) {
        uvec2 color = node_fetch(nodes, int(link.x)).color;
        node.color = node.cell != 0u ? color : color_of_callee(node.call, color, node.seed);
    }

    Affine below = Affine(mat3(1), vec3(0));
    int top = index;
    for (int steps = 0; link.x != NONE && steps < MOST_STEPS; steps++) {
        if (link.y != NONE)
            below = affine_compose(link_matrix(link.y), below);
        top = int(link.x);
        link = texelFetch(links, top).xy;
        // Winners need their ancestors now, so those rank with them.
        if (args.x != 0u && (node.flags & FLAG_WON) != 0u)
            imageStore(marks_image, top, uvec4(1));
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
