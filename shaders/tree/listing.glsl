// Appends to the rounds' lists.

layout(rg32ui) writeonly uniform uimageBuffer entries_image;

// Lists a node, with a mask of its children, in those of the lists for which the mask is not empty.
// That may be two at most. All of a work group must call it.
void list_node(uvec4 list, uvec4 node, uvec4 children) {
    uvec4 at = append_to_each(list, notEqual(children, uvec4(0)));
    uvec3 first = uvec3(0), last = uvec3(0);
    for (int i = 0, j = 3; i < 4; i++, j--) {
        first = children[j] != 0u ? uvec3(node[j], children[j], at[j]) : first;
        last = children[i] != 0u ? uvec3(node[i], children[i], at[i]) : last;
    }
    if (first.y != 0u && first.z < tree.entry_capacity)
        imageStore(entries_image, int(first.z), first.xyxy);
    if (last.z != first.z && last.z < tree.entry_capacity)
        imageStore(entries_image, int(last.z), last.xyxy);
}

void list_node(uvec2 list, uvec2 node, uvec2 children) {
    list_node(list.xyxy, node.xyxy, uvec4(children, 0, 0));
}

void list_node(uvec2 list, uint node, uvec2 children) {
    list_node(list, uvec2(node), children);
}

void list_node(uint list, uint node, uint children) {
    list_node(uvec2(list), node, uvec2(children, 0));
}
