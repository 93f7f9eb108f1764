// Sorts a work group's leaves by how many open pixels they have, since invocations that run in step
// all wait for the one with the most. Those with none drop out. Every invocation must empty the
// ranks and close them.
#include "raster/scan.glsl"
#include "tree/queue.glsl"

const int RANKS = 8, COUNT_BITS = 10; // three counts to a word
const uint COUNT_MASK = (1u << COUNT_BITS) - 1u;

// A ticket has these fields, from the top: whether the mask needs its second half, the patch's
// columns, the slot, and the item of the queue.
const int SLOT_SHIFT = 11, COLUMNS_SHIFT = SLOT_SHIFT + COUNT_BITS;
const uint SECOND_HALF = 1u << 31;

shared uint rank_sizes[3];
shared uint tickets[RANKS / 2 * SORTED_LEAVES]; // two ranks grow from the two ends of one row
shared uint origins[SORTED_LEAVES];
shared uvec2 first_halves[SORTED_LEAVES], second_halves[SORTED_LEAVES]; // of the masks

struct Filed {
    Queued queued;
    Patch area;
};

struct Ranking {
    uint ends[RANKS];
};

void empty_ranks() {
    meet();
    if (LANE < 3u)
        rank_sizes[LANE] = 0u;
    meet();
}

uint ticket_place(uint rank, uint number) {
    uint last = uint(SORTED_LEAVES) - 1u;
    return (rank >> 1) * uint(SORTED_LEAVES) + ((rank & 1u) == 0u ? number : last - number);
}

void file_by_rank(uint slot, Queued queued, Patch area) {
    if (!any_open(area.open))
        return;
    float pixels = float(int(count_open(area.open)));
    int rank = int(clamp(8.5 - 1.3 * sqrt(pixels), 0., float(RANKS - 1)));
    int word = int(rank > 2) + int(rank > 5), shift = (rank - 3 * word) * COUNT_BITS;
    uint number = atomicAdd(rank_sizes[word], 1u << shift) >> shift & COUNT_MASK;
    bool long_mask = area.open.zw != uvec2(0);
    tickets[ticket_place(uint(rank), number)] =
        (long_mask ? SECOND_HALF : 0u) | uint(area.columns) << COLUMNS_SHIFT | slot << SLOT_SHIFT |
        child_source(queued.lane, int(queued.number));
    origins[slot] = uint(area.origin.x << 16 | area.origin.y);
    first_halves[slot] = area.open.xy;
    if (long_mask)
        second_halves[slot] = area.open.zw;
}

Ranking close_ranks() {
    meet();
    uvec3 sizes = uvec3(rank_sizes[0], rank_sizes[1], rank_sizes[2]);
    Ranking ranking;
    uint end = 0u;
    for (int rank = 0; rank < RANKS; rank++)
        ranking.ends[rank] = end += sizes[rank / 3] >> rank % 3 * COUNT_BITS & COUNT_MASK;
    return ranking;
}

// The first places have the most open pixels.
Filed take_filed(Ranking ranking, uint place) {
    uint rank = 0u, start = 0u;
    for (int lower = 0; lower < RANKS - 1; lower++) {
        start = place >= ranking.ends[lower] ? ranking.ends[lower] : start;
        rank += uint(place >= ranking.ends[lower]);
    }
    uint ticket = tickets[ticket_place(rank, place - start)];
    uint slot = ticket >> SLOT_SHIFT & COUNT_MASK;
    int origin = int(origins[slot]), columns = int((ticket & ~SECOND_HALF) >> COLUMNS_SHIFT);
    uvec4 open = uvec4(first_halves[slot], ticket >= SECOND_HALF ? second_halves[slot] : uvec2(0));
    return Filed(queued_of(true, ticket & (1u << SLOT_SHIFT) - 1u),
                 Patch(ivec2(origin >> 16, origin & 0xffff), columns, open));
}
