// Writes the record of each child that won a slot to the end of the list of nodes. If args.x is set
// the losers join it too, for this frame only.
#include "tree.glsl"

#include "write_node.glsl"
#include "pending.glsl"
#include "prune_result.glsl"

uniform usamplerBuffer passed;
uniform usamplerBuffer offers;
#if !SETTLE
layout(std430) buffer tickets_block { uvec2 tickets_out[]; };
#endif

void main() {
    int item;
    if (!take(LIST_PASSED, item))
        return;
    uvec2 entry = texelFetch(passed, item).xy, ticket = texelFetch(offers, item).xy;
    uint at = args.x != 0u || holds_slot(ticket) ? append(LIST_NODES) : NONE;
    if (at >= tree.node_capacity) {
        if (SETTLE != 0 || at == NONE) // plan.comp counts a live overflow
            defer_children(source_parent(entry.x), 1u << source_number(entry.x));
        return;
    }
    store_child(at, child_make(entry));
#if !SETTLE
    tickets_out[at] = ticket;
#endif
}
