// Readies the nodes for a sample, and lists them for the first rounds. Unless args.x is set they
// are only the roots; else they are those of the sample before, which had the same camera and
// points no smaller.
#include "tree/tree.glsl"

#include "tree/classify.glsl"
#include "tree/first_marks.glsl"

layout(std430) writeonly buffer marks_block { Marks marks_out[]; };
layout(std430) buffer kin_block { Kin kin_out[]; };

void main() {
    int index;
    bool exists = take_node(index);
    Node node = node_fetch(nodes, index);
    Footprint print = footprint_of(node);
    Marks before = marks_of(index);
    uvec4 own_kin = texelFetch(kin, index);
    Marks own = Marks(own_kin.z, 0u, before.won, before.first_cell);
    // A root that was a point may be none now, and one that had no cells may have some.
    bool changes = before.first_cell != 0u && (node_kind(node) == KIND_RULE || own_kin.y == 0u);
    if (exists && index < int(tree.root_count) && (args.x == 0u || changes)) {
        own = first_marks(node, print);
        kin_out[index] = Kin(NONE, own.open, own.open, 0u);
    }
    if (exists)
        marks_out[index] = own;
    classify(index, node, print, own.favourites, exists ? own.open : 0u);
}
