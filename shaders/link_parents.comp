// Finds each node's parent in the list, by its id. Writes links: the parent's index, or NONE for a
// root and for a node whose parent is gone, and the call between them, or NONE for a cell.
// All of a node's descendants need that call's matrix, so one that varies is worked out here. It
// goes into link_matrices, after a copy of the table's args.x calls, and the link names it there.
#include "tree.glsl"

#include "id_set.glsl"

uniform usamplerBuffer id_indices;
layout(std430) buffer links_block { uvec2 links_out[]; };
layout(rgba32ui) writeonly uniform uimageBuffer link_matrices_image;

void main() {
    int index;
    if (!take(LIST_NODES, index))
        return;
    Node node = node_fetch(nodes, index);
    int place = id_set_find(lineage_caller_id(node.id, node.cell != 0u ? node.cell : node.call));
    uint parent =
        index < int(tree.root_count) || place < 0 ? NONE : texelFetch(id_indices, max(place, 0)).x;
    // Another node may have the id of a parent that is gone.
    Node above = node_fetch(nodes, parent == NONE ? 0 : int(parent));
    bool related = node.cell != 0u ? above.call == node.call
                                   : node.call - body_first(above.body) < body_count(above.body);
    uint call = node.call;
#if VARIED_TERMS
    if (call_varies(call)) {
        Affine matrix = call_matrix(call, above.seed);
        call = args.x + uint(index);
        for (int i = 0; i < 3; i++)
            imageStore(link_matrices_image, int(call) * CALL_TEXELS + i, affine_texel(matrix, i));
    }
#endif
    links_out[index] = uvec2(related ? parent : NONE, node.cell != 0u ? NONE : call);
}
