// Runs before there is a pyramid. It at once stores the leaves among the unhidden children of last
// frame's winners. They replace points that have grown too large, whose gaps would let everything
// behind them be opened. scatter_stored.comp scatters them. The other children are listed to be
// made again.
#include "tree.glsl"

#include "write_node.glsl"
#include "ray_test.glsl"

uniform usamplerBuffer unhidden;
layout(std430) buffer children_block { uvec2 children_out[]; };

void main() {
    int item;
    if (!take(LIST_UNHIDDEN, item))
        return;
    uvec2 entry = texelFetch(unhidden, item).xy;
    Node child = child_make(entry);
    Footprint print = footprint_of(child);
    if (!is_leaf(child, print)) {
        children_out[append(LIST_CHILDREN)] = entry;
    } else if (leaf_is_visible(child, print)) {
        uint at = append(LIST_NODES);
        if (at < tree.node_capacity)
            store_child(at, child);
    }
}
