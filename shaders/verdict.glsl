// The outcome of the contest for slots. Different nodes with one key both count as winners.
#include "store.glsl"

uniform usamplerBuffer keys;

bool holds_slot(uvec2 ticket) {
    uint probe = 0u, held;
    do {
        held = texelFetch(keys, slot_of(ticket, probe)).x;
    } while (held < ticket.x && ++probe < probe_count());
    return held == ticket.x;
}
