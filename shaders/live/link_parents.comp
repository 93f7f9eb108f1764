// Readies the nodes to follow their parents: each gets its parent's index, and the call from there.
//
// All of a node's descendants need the matrix of that call, so one that varies or leads through
// relays is worked out here. It goes into link_matrices with the node's colour, after a copy of the
// table's args.x calls, and is named by its place.
// The first args.y nodes have their parents already.
#include "tree/tree.glsl"

#include "live/parent.glsl"

layout(std430) writeonly buffer kin_block { Kin kin_out[]; };
layout(rgba32ui) writeonly uniform uimageBuffer link_matrices_image;

struct Link {
    Affine matrix;
    uvec2 color;
};

// From a parent, by its call `number` and any relays, down to the node with this id.
Link link_down(Node node, uint number, uint id) {
    Affine whole = Affine(mat3(1), vec3(0));
    do {
        uint next_id = child_id(node, number, 0u);
        Affine local = call_matrix(body_first(node.body) + number, node);
        whole = affine_compose(whole, local);
        node = callee_of(node, number, local);
        node.id = next_id;
        number = 0u;
        choose_own_body(node);
    } while (RELAYS != 0 && node.id != id && body_count(node.body) == 1u);
    return Link(whole, node.color);
}

void main() {
    int index;
    if (!take_node(index))
        return;
    Node node = node_fetch(nodes, index);
    uint source = texelFetch(kin, index).x, call = node.call;
    source = uint(index) < args.y ? source : source_in_this_frame(source);
#if VARIED_TERMS
    Node parent = node_fetch(nodes, source != NONE ? source_parent(source) : 0);
    uint number = source_number(source);
    if (source != NONE && node.cell == 0u &&
        (call_varies(call) || node.id != child_id(parent, number, 0u))) {
        Link link = link_down(parent, number, node.id);
        call = args.x + uint(index);
        for (int i = 0; i < 3; i++)
            imageStore(link_matrices_image, int(call) * CALL_TEXELS + i, affine_texel(link.matrix, i));
        imageStore(link_matrices_image, int(call) * CALL_TEXELS + 3, link.color.xyxy);
    }
#endif
    kin_out[index] = Kin(source, node.cell != 0u ? NONE : call, 0u, 0u);
}
