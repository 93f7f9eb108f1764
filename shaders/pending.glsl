// While settling, each node has a mask of pending children: those that are not yet drawn, hidden or
// stored. A live node makes all its children every frame, and only counts those that find no room.

#if SETTLE
uniform usamplerBuffer pending;                          // at the start of this round
layout(std430) buffer marks_block { uint marks_out[]; }; // at its end
#endif

uint children_to_make(int index, uint all_children) {
#if SETTLE
    return all_children & texelFetch(pending, index).x;
#else
    return all_children;
#endif
}

uint mask_of_calls(Node node) {
    uint count = body_count(node.body);
    return count == 0u ? 0u : NONE >> (32u - count);
}

void defer_children(int parent, uint children) {
#if SETTLE
    atomicOr(marks_out[parent], children);
#else
    atomicAdd(counts[COUNT_DROPPED], uint(bitCount(children)));
#endif
}
