// Makes each node's frame afresh from its stored ancestors, up to a root. Subtrees so follow what
// moves in the same frame, and rounding errors cannot grow with the zoom. A node whose parent is
// gone keeps its frame until that is back. Reads the nodes and writes them to the other list.
#include "tree.glsl"

#include "seen.glsl"

uniform usamplerBuffer homes;
layout(std430) buffer stored_block { uvec4 stored_out[]; };

const int MOST_STEPS = 96;

// The index of the node's parent, or -1.
int parent_of(int index, Node node) {
    int place = seen_find(lineage_caller_id(node.id, node.cell != 0u ? node.cell : node.call));
    return index < int(tree.root_count) || place < 0 ? -1 : int(texelFetch(homes, place).x);
}

void main() {
    int index = int(invocation());
    if (index >= int(ranges[LIST_NODES].end))
        return;
    Node node = node_fetch(nodes, index), top = node;
    Frame below = Frame(mat3(1), vec3(0));
    int top_index = index, steps = 0, first_parent = -1;
    do {
        int parent = parent_of(top_index, top);
        Node above = node_fetch(nodes, max(parent, 0));
        // Another node may have the id of a parent that is gone.
        bool related = top.cell != 0u ? above.call == top.call : top.call - body_first(above.body) < body_count(above.body);
        if (parent < 0 || !related)
            break;
        if (top.cell == 0u)
            below = frame_compose(frame_fetch(calls, int(top.call) * CALL_TEXELS), below);
        first_parent = steps == 0 ? parent : first_parent;
        top = above;
        top_index = parent;
    } while (++steps < MOST_STEPS);

    top = node_fetch(nodes, top_index);
    node.frame = frame_compose(top.frame, below);
    node.exponent = top.exponent;
    node_normalize(node);
    if (first_parent >= 0) {
        uvec2 color = node_fetch(nodes, first_parent).color;
        node.color = node.cell != 0u ? color : color_of_callee(node.call, color, node.seed);
    }
    NODE_STORE(stored_out, index, node)
}
