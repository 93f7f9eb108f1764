// Enters the latest nodes from args.y on into the set of stored ids. If args.x is set, it also
// writes where each lies in the list; an id that two nodes share gets NONE.
#include "tree.glsl"

#include "seen.glsl"

layout(std430) buffer seen_block { uint seen_out[]; };
layout(std430) buffer homes_block { uint homes_out[]; };

void main() {
    int index;
    if (!take(LIST_NODES, index) || index < int(args.y))
        return;
    Node node = node_fetch(nodes, index);
    if (is_hollow(node) && index >= int(tree.root_count))
        return;
    uint id = node.id;
    uint place = 4u * seen_bucket(id);
    bool taken;
    do {
        uint held = atomicCompSwap(seen_out[place], NONE, seen_key(id));
        taken = held != NONE && held != seen_key(id);
        if (!taken && args.x != 0u)
            atomicMax(homes_out[place], held == NONE ? uint(index) : NONE);
        place = (place + 1u) & (4u * tree.seen_buckets - 1u);
    } while (taken);
}
