// The outcome of the contest for slots. Different nodes with one key both count as winners.
#include "store.glsl"

uniform usamplerBuffer keys;

bool holds_slot(uvec2 ticket) {
    uint probe = 0u, held;
    bool more;
    do {
        held = texelFetch(keys, slot_of(ticket, probe)).x;
        more = held < ticket.x && probe + 1u < probe_count();
        probe += uint(more);
    } while (more);
    return held == ticket.x;
}
