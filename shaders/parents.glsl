// Lists a node whose children are to be made. Larger nodes have lower classes, and plan.comp admits
// whole classes while there is room, so what a full list drops does not depend on the order.

layout(std430) buffer parents_block { uvec4 parents_out[]; };

void list_parent(int index, Node node, uint mask, uint first_cell, bool occluder) {
    int octaves = int(clamp(log2(frame_pixels(node.frame) + TINY), 0., 7.));
    int rank = (7 - octaves) * (PARENT_CLASSES / 8) + int(lineage_mix(node.id ^ tree.clock) >> 28);
    int side = occluder ? 0 : 1;
    atomicAdd(counts[COUNTS + side * PARENT_CLASSES + rank], uint(bitCount(mask)));
    uint at = append(LIST_OCCLUDERS + side) + uint(side) * tree.node_capacity;
    parents_out[at] = uvec4(index, mask, first_cell, rank);
}
