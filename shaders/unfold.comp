// Lists each child that is not stored already, for the parents in the list args.x.
#include "tree.glsl"

#include "debts.glsl"
#include "lib/cell.glsl"
#include "seen.glsl"

uniform usamplerBuffer parents;
uniform usamplerBuffer tickets;
layout(std430) buffer children_block { uvec2 children_out[]; };

uint cell_or_call(uint first_cell, int number) {
    return first_cell != 0u ? cell_of_child(first_cell, number) : 0u;
}

uint not_stored(Node parent, uint children, uint first_cell) {
#if !SETTLE
    uint rest = children;
    bool more;
    do {
        int number = findLSB(rest);
        if (seen_find(child_id(parent, uint(number), cell_or_call(first_cell, number))) >= 0)
            children &= ~(1u << number);
        more = (rest & rest - 1u) != 0u;
        rest &= more ? rest - 1u : rest;
    } while (more);
#endif
    return children;
}

void main() {
    int item;
    if (!take(int(args.x), item))
        return;
    uvec4 entry = texelFetch(parents, item);
    int parent = int(entry.x);
#if !SETTLE
    // The stored nodes were listed before they were tested against the pyramid.
    if (args.x == LIST_PARENTS && texelFetch(tickets, parent).xy == uvec2(NONE, TICKET_UNSEEN))
        return;
#endif
    if (entry.w >= ranges[args.x].classes) {
        put_off(parent, entry.y);
        return;
    }
    uint children = not_stored(node_fetch(nodes, parent), entry.y, entry.z);
    if (children == 0u)
        return;
    uint at = atomicAdd(counts[LIST_CHILDREN], uint(bitCount(children)));
    do {
        int number = findLSB(children);
        children_out[at++] = uvec2(child_source(parent, number), cell_or_call(entry.z, number));
        children &= children - 1u;
    } while (children != 0u);
}
