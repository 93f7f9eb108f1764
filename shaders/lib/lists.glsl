// The work lists and the counters. A work group appends and counts with one atomic between them
// all, so each of its invocations must make those calls.
#include "lib/pass.glsl"

layout(std430) coherent buffer lists_block {
    List lists[LISTS];
    uint counts[COUNTS];
};

#define LANE gl_LocalInvocationIndex

void meet() {
    memoryBarrierShared();
    barrier();
}

// This invocation's place in a list's buffer; false, and the first place, past the list's end.
bool take(uint list, out int place) {
    bool within = invocation() < lists[list].size;
    place = int(lists[list].first + (within ? invocation() : 0u));
    return within;
}

// Makes a list's dispatch large enough for so many invocations.
void size_dispatch(uint list, uint invocations) {
    uint groups = (invocations + GROUP_SIZE - 1u) / GROUP_SIZE;
    atomicMax(lists[list].groups_x, min(groups, GROUPS_A_ROW));
    if (groups > GROUPS_A_ROW)
        atomicMax(lists[list].groups_y, (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW);
}

// For one invocation alone. Returns the first of the new places.
uint extend(uint list, uint items) {
    uint size = atomicAdd(lists[list].size, items);
    size_dispatch(list, size + items);
    return lists[list].first + size;
}

shared uint group_sum, group_places[4];

// Adds to `group_sum`, from 0, and returns what was there before.
uint sum_over_group(uint amount) {
    if (LANE == 0u)
        group_sum = 0u;
    meet();
    uint before = amount != 0u ? atomicAdd(group_sum, amount) : 0u;
    meet();
    return before;
}

bool group_sum_is_positive() {
    bool positive = group_sum != 0u;
    meet();
    return positive;
}

// Returns the place for this invocation's items.
uint append(uint list, uint items) {
    uint before = sum_over_group(items);
    if (LANE == 0u && group_sum != 0u)
        group_places[0] = extend(list, group_sum);
    meet();
    return group_places[0] + before;
}

// The same for one item or none in each of four lists.
uvec4 append_to_each(uvec4 list, bvec4 wanted) {
    const uvec4 SHIFTS = uvec4(0, 8, 16, 24);
    uvec4 items = uvec4(wanted) << SHIFTS;
    uint before = sum_over_group(items.x | items.y | items.z | items.w);
    uint total = LANE < 4u ? group_sum >> 8u * (LANE & 3u) & 255u : 0u;
    if (total != 0u)
        group_places[LANE] = extend(list[LANE & 3u], total);
    meet();
    return uvec4(group_places[0], group_places[1], group_places[2], group_places[3]) +
           (uvec4(before) >> SHIFTS & 255u);
}

void count(uint counter, uint amount) {
    sum_over_group(amount);
    if (LANE == 0u && group_sum != 0u)
        atomicAdd(counts[counter], group_sum);
}

// True in one invocation of the pass that fills a list, which then sees all that the others wrote.
bool is_last_to_finish(uint list) {
    memoryBarrierBuffer();
    barrier();
    bool last = LANE == 0u && atomicAdd(lists[list].finished, 1u) ==
                                  gl_NumWorkGroups.x * gl_NumWorkGroups.y - 1u;
    memoryBarrierBuffer();
    return last;
}
