// Collision pruning and history-buffer reduction: a key takes its slot, and the loser goes on to
// the next place. The outcome does not depend on the order of arrival.
#include "store.glsl"

layout(std430) buffer keys_block { uint keys_out[]; };

void prune(uvec2 ticket) {
    uint probe = 0u;
    do {
        uint held = atomicMin(keys_out[slot_of(ticket, probe)], ticket.x);
        ticket.x = held == ticket.x ? NONE : max(held, ticket.x);
        probe = probe_after(probe);
    } while (probe < probe_count() && ticket.x != NONE);
}
