// Enters the latest nodes from args.y on into the set of stored ids. If args.x is set, it also
// writes where each lies in the list; an id that two nodes share gets NONE.
#include "tree.glsl"

#include "id_set.glsl"

layout(std430) buffer id_set_block { uint id_set_out[]; };
layout(std430) buffer id_indices_block { uint id_indices_out[]; };

void main() {
    int index;
    if (!take(LIST_NODES, index) || index < int(args.y))
        return;
    Node node = node_fetch(nodes, index);
    if (is_hollow(node) && index >= int(tree.root_count))
        return;
    uint id = node.id;
    uint place = 4u * id_set_bucket(id);
    bool taken;
    do {
        uint held = atomicCompSwap(id_set_out[place], NONE, id_set_key(id));
        taken = held != NONE && held != id_set_key(id);
        if (!taken && args.x != 0u)
            atomicMax(id_indices_out[place], held == NONE ? uint(index) : NONE);
        place = (place + 1u) & (4u * tree.id_set_buckets - 1u);
    } while (taken);
}
