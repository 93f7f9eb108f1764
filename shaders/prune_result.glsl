// Reads the outcome of prune.glsl. Different nodes with one key both count as winners.
#include "store.glsl"

uniform usamplerBuffer keys;

bool holds_slot(uvec2 ticket) {
    uint probe = 0u;
    do {
        uint held = texelFetch(keys, slot_of(ticket, probe)).x;
        if (held == ticket.x)
            return true;
        if (held > ticket.x)
            break;
        probe = probe_after(probe);
    } while (probe < probe_count());
    return false;
}
