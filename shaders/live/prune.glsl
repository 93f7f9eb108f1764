// Collision pruning and history-buffer reduction: a key takes its slot, and the loser goes on to
// the next place. The outcome does not depend on the order of arrival.
#include "live/map.glsl"

layout(std430) buffer keys_block { uint keys_out[]; };

const uint SHELF_LOST = STORE_LEVELS + 1u;

// Returns the shelf on which a slot was filled, which is a level or the pool, and the number of
// collisions on the way. Different nodes with one key share a slot, and fill none.
uvec2 prune(uvec2 claim) {
    uint probe = 0u, collisions = 0u, shelf = SHELF_LOST;
    do {
        uint held = atomicMin(keys_out[slot_of(claim, probe)], claim.x);
        shelf = held == NONE ? probe >> 1 : held == claim.x ? NONE : shelf;
        collisions += uint(held != NONE);
        claim.x = held == claim.x ? NONE : max(held, claim.x);
        probe = probe_after(probe);
        if (probe >= probe_count() || claim.x == NONE)
            return uvec2(shelf, collisions);
    } while (true);
}
