// Sorts the latest nodes into leaves, whose points are drawn together, and parents, whose children
// are made one by one. If args.x is set there is no pyramid yet, and solids go first.
#include "tree.glsl"

#include "pending.glsl"
#include "parents.glsl"
#include "ray_test.glsl"

layout(std430) buffer leaves_block { uvec4 leaves_out[]; };

void main() {
    int index;
    if (!take(LIST_NODES, index))
        return;
    Node node = node_fetch(nodes, index);
    Footprint print = footprint_of(node);
#if SETTLE
    if (!is_wanted(node, print))
        return;
    if (!is_leaf(node, print) && !is_visible(node, print))
        return;
#else
    if (print.stale || !print.in_view && !is_on_rim(node, 2. * RIM_SIZE))
        return;
#endif
    if (is_leaf(node, print)) {
        // The two lists grow from the two ends of one buffer.
        bool won = (node.flags & FLAG_WON) != 0u;
        uint at = append(won ? LIST_WINNERS : LIST_LEAVES);
        leaves_out[won ? tree.node_capacity - 1u - at : at].xyz =
            uvec3(index, rect_pack(print.rect));
        return;
    }
    uint cells, first_cell = cell_cover(print.rect, cells);
    uint children = children_to_make(index, print.solid ? cells : mask_of_calls(node));
    bool occluder = args.x != 0u && is_occluder(node, print.solid);
    if (children != 0u)
        list_parent(index, node, children, print.solid ? first_cell : 0u, occluder);
}
