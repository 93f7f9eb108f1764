// Tests the new parents again, now that the leaves that came with them are drawn: most were seen
// only through gaps that those have closed. Writes the tickets of the ones that leave.
#include "tree.glsl"

#include "sight.glsl"

uniform usamplerBuffer parents;
layout(std430) buffer tickets_block { uvec2 tickets_out[]; };

void main() {
    int item;
    if (!take(LIST_PARENTS, item))
        return;
    int index = int(texelFetch(parents, item).x);
    Node node = node_fetch(nodes, index);
    if (!is_in_sight(node, footprint_of(node)))
        tickets_out[index] = uvec2(NONE, TICKET_UNSEEN);
}
