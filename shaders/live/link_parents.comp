// Readies the nodes to follow their parents: each gets its parent's index, and the call from there.
//
// All of a node's descendants need the matrix of that call, so one that varies is worked out here.
// It goes into link_matrices, after a copy of the table's args.x calls, and is named by its place.
// If args.y is set, the nodes have their parents already.
#include "tree/tree.glsl"

#include "live/parent.glsl"

layout(std430) writeonly buffer kin_block { Kin kin_out[]; };
layout(rgba32ui) writeonly uniform uimageBuffer link_matrices_image;

void main() {
    int index;
    if (!take_node(index))
        return;
    Node node = node_fetch(nodes, index);
    uint source = texelFetch(kin, index).x, call = node.call;
    source = args.y != 0u ? source : source_in_this_frame(source);
#if VARIED_TERMS
    if (source != NONE && call_varies(call)) {
        Node parent = node_fetch(nodes, source != NONE ? source_parent(source) : 0);
        Affine matrix = call_matrix(call, parent);
        call = args.x + uint(index);
        for (int i = 0; i < 3; i++)
            imageStore(link_matrices_image, int(call) * CALL_TEXELS + i, affine_texel(matrix, i));
    }
#endif
    kin_out[index] = Kin(source, node.cell != 0u ? NONE : call, 0u, 0u);
}
