// Writes the record of each child that won a slot to the end of the list of nodes.
#include "tree.glsl"

#include "debts.glsl"
#include "verdict.glsl"

uniform usamplerBuffer passed;
uniform usamplerBuffer offers;
layout(std430) buffer nodes_block { uvec4 nodes_out[]; };
#if !SETTLE
layout(std430) buffer tickets_block { uvec2 tickets_out[]; };
#endif

void main() {
    int item;
    if (!take(LIST_PASSED, item))
        return;
    uvec2 entry = texelFetch(passed, item).xy, ticket = texelFetch(offers, item).xy;
    uint at = holds_slot(ticket) ? append(LIST_NODES) : NONE;
    if (at >= tree.node_capacity) {
        if (SETTLE != 0 || at == NONE) // plan.comp counts a live overflow
            put_off(source_parent(entry.x), 1u << source_number(entry.x));
        return;
    }
    Node child = child_make(entry);
    if (child.cell == 0u)
        child.body = choose_body(texelFetch(calls, int(child.call) * CALL_TEXELS + 3), child.seed);
    node_normalize(child);
    NODE_STORE(nodes_out, at, child)
#if !SETTLE
    tickets_out[at] = ticket;
#endif
}
