// Shares the children of a work group's entries evenly among its invocations. On llvmpipe a word
// of shared memory costs as much as several texels, so all else is fetched again from the entry.

shared uint queue[GROUP_SIZE << CHILD_BITS]; // as child_source(), with a lane for the parent
shared uint picked[2u * GROUP_SIZE];         // for each parent, two masks
int first_entry;                             // of the work group

// Returns the length of the queue.
uint queue_children(uint list, uint children) {
    first_entry = int(lists[list].first + invocation() - LANE);
    picked[LANE] = picked[GROUP_SIZE + LANE] = 0u;
    uint at = sum_over_group(uint(bitCount(children))), total = group_sum;
    if (children != 0u) do {
        queue[at++] = child_source(int(LANE), lowest_bit(children));
        children &= children - 1u;
    } while (children != 0u);
    meet();
    return total;
}

struct Queued {
    bool exists;
    int lane; // of its parent
    uint number;
    uvec2 entry;
};

Queued queued_of(bool exists, uint item) {
    int lane = source_parent(item);
    uvec2 entry = texelFetch(entries, exists ? first_entry + lane : 0).xy;
    return Queued(exists, lane, source_number(item), exists ? entry : uvec2(0));
}

Queued take_queued(uint place, uint total) {
    return queued_of(place < total, place < total ? queue[place % (GROUP_SIZE << CHILD_BITS)] : 0u);
}

// Adds to the first or the second of its parent's masks.
void pick(Queued queued, uint mask, uint children) {
    atomicOr(picked[mask * GROUP_SIZE + uint(queued.lane)], children);
}

// Of this invocation's parent.
uvec2 picked_children() {
    meet();
    return uvec2(picked[LANE], picked[GROUP_SIZE + LANE]);
}
