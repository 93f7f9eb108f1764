// Collision pruning and history-buffer reduction: a key takes its slot, and the loser goes on to
// the next place. The outcome does not depend on the order of arrival.
#include "store.glsl"

layout(std430) buffer keys_block { uint keys_out[]; };

void prune(uvec2 claim) {
    uint probe = 0u;
    do {
        uint held = atomicMin(keys_out[slot_of(claim, probe)], claim.x);
        claim.x = held == claim.x ? NONE : max(held, claim.x);
        probe = probe_after(probe);
    } while (probe < probe_count() && claim.x != NONE);
}
