// Reprojection scatter for the stored nodes: each that is still wanted contests a slot.
// Writes tickets and keys.
#include "tree.glsl"

#include "contest.glsl"

layout(std430) buffer tickets_block { uvec2 tickets_out[]; };

void main() {
    int index;
    if (!take(LIST_NODES, index))
        return;
    Node node = node_fetch(nodes, index);
    Footprint print = footprint_of(node);
    bool hollow = node_kind(node) == KIND_GROUP && body_count(node.body) == 0u;
    bool kept = !hollow && !print.stale && !is_piece(print) && is_wanted(node, print);
    uvec2 ticket = kept ? ticket_for(node, print) : NO_TICKET;
    tickets_out[index] = ticket;
    if (kept)
        contest(ticket);
}
