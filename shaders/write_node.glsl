// Appends a new child's record to the list of nodes.

layout(rgba32ui) writeonly uniform uimageBuffer nodes_image;

// For what child_make() returns.
void store_child(uint at, Node child) {
    if (child.cell == 0u) {
        uvec4 head = texelFetch(calls, int(child.call) * CALL_TEXELS + 3);
        child.body = choose_body(head, child.seed);
    }
    node_normalize(child);
    NODE_STORE(nodes_image, at, child)
}
