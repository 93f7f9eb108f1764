// Reprojection scatter for new children: each that passed competes for a slot. Writes keys, and
// their claims to `child_claims`.
#include "tree.glsl"

#include "prune.glsl"

uniform usamplerBuffer candidates;
layout(std430) buffer child_claims_block { uvec2 child_claims_out[]; };

void main() {
    int item;
    if (!take(LIST_CANDIDATES, item))
        return;
    Node child = child_make(texelFetch(candidates, item).xy);
    uvec2 claim = claim_for(child, footprint_of(child));
    child_claims_out[item] = claim;
    prune(claim);
}
