// Reads the outcome of prune.glsl. Different nodes with one key both count as winners.
#include "store.glsl"

uniform usamplerBuffer keys;

bool holds_slot(uvec2 claim) {
    uint probe = 0u;
    do {
        uint held = texelFetch(keys, slot_of(claim, probe)).x;
        if (held == claim.x)
            return true;
        if (held > claim.x)
            break;
        probe = probe_after(probe);
    } while (probe < probe_count());
    return false;
}
