// Lists a node whose children are to be made. Larger nodes have lower classes, and
// size_dispatches.comp admits whole classes while there is room, so what a full list drops does not
// depend on the order.

layout(std430) buffer parents_block { uvec4 parents_out[]; };

// An entry is a node's index, the mask of its children, its first cell and its class.
void list_entry(uvec4 entry, bool occluder) {
    int side = occluder ? 0 : 1;
    atomicAdd(counts[COUNTS + side * PARENT_CLASSES + int(entry.w)], uint(bitCount(entry.y)));
    uint first = occluder || ranges[LIST_PARENTS].flipped != 0u ? 0u : tree.node_capacity;
    parents_out[first + append(LIST_OCCLUDERS + side)] = entry;
}

void list_parent(int index, Node node, uint mask, uint first_cell, bool occluder) {
    int octaves = int(clamp(log2(affine_pixels(node.matrix) + TINY), 0., 7.));
    int rank = (7 - octaves) * (PARENT_CLASSES / 8) + int(lineage_mix(node.id ^ tree.clock) >> 28);
    list_entry(uvec4(index, mask, first_cell, rank), occluder);
}
