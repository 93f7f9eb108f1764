// Reprojection scatter for new children: each that passed competes for a slot. Writes keys, and
// their tickets to `offers`.
#include "tree.glsl"

#include "prune.glsl"

uniform usamplerBuffer passed;
layout(std430) buffer offers_block { uvec2 offers_out[]; };

void main() {
    int item;
    if (!take(LIST_PASSED, item))
        return;
    Node child = child_make(texelFetch(passed, item).xy);
    uvec2 ticket = ticket_for(child, footprint_of(child));
    offers_out[item] = ticket;
    prune(ticket);
}
