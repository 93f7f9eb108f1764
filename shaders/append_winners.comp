// Writes the record of each child that won a slot to the end of the list of nodes. If args.x is set
// the losers join it too, for this frame only.
#include "tree.glsl"

#include "write_node.glsl"
#include "pending.glsl"
#include "prune_result.glsl"

uniform usamplerBuffer candidates;
uniform usamplerBuffer child_claims;
#if !SETTLE
layout(std430) buffer node_claims_block { uvec2 node_claims_out[]; };
#endif

void main() {
    int item;
    if (!take(LIST_CANDIDATES, item))
        return;
    uvec2 entry = texelFetch(candidates, item).xy, claim = texelFetch(child_claims, item).xy;
    uint at = args.x != 0u || holds_slot(claim) ? append(LIST_NODES) : NONE;
    if (at >= tree.node_capacity) {
        if (SETTLE != 0 || at == NONE) // size_dispatches.comp counts a live overflow
            defer_children(source_parent(entry.x), 1u << source_number(entry.x));
        return;
    }
    store_child(at, child_make(entry));
#if !SETTLE
    node_claims_out[at] = claim;
#endif
}
