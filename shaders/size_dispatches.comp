// Turns the lengths of the lists in the mask args.x into ranges for the passes that follow, and
// empties them for what comes after. Reads and writes counts and ranges.
#include "layout.h"

layout(local_size_x = 1) in;

uniform uvec4 args;

layout(std140) uniform view_block { ViewBlock view; };
layout(std140) uniform tree_block { TreeBlock tree; };
layout(std430) buffer counts_block { uint counts[]; };
layout(std430) buffer ranges_block { Range ranges[]; };

// How many classes of parents the list of children has room for.
uint admit_classes(int side) {
    uint wanted = counts[LIST_CHILDREN], classes = 0u;
    int at = COUNTS + side * PARENT_CLASSES, end = at + PARENT_CLASSES;
    do {
        wanted += counts[at];
        counts[at] = 0u;
        classes += wanted <= tree.child_capacity ? 1u : 0u;
    } while (++at < end);
    return classes;
}

// The nodes added since the last plan. Which of them overflowed would depend on their order, so a
// live round that overflows is undone whole.
uvec2 latest_nodes(uint count) {
    uint first = ranges[LIST_NODES].end, end = min(count, tree.node_capacity);
#if !SETTLE
    if (count > end) {
        counts[COUNT_DROPPED] += count - first;
        end = first;
    }
#endif
    return uvec2(first, end);
}

void plan(int list) {
    uvec2 span = uvec2(0, counts[list]);
    if (list == LIST_NODES)
        span = latest_nodes(span.y);
    if (list == LIST_FRAGMENTS)
        span.y = min(span.y, view.fragment_capacity);
    if (list == LIST_WINNERS)
        span = tree.node_capacity - span.yx;
    if (list == LIST_PARENTS) {
        span += ranges[list].flipped != 0u ? 0u : tree.node_capacity;
        ranges[list].flipped ^= 1u;
    }
    if (list == LIST_CHILDREN)
        counts[COUNT_MADE] += span.y;
    if (list == LIST_CANDIDATES)
        counts[COUNT_OFFERED] = span.y;
    counts[list] = list == LIST_NODES ? span.y : 0u;

    uint groups = (span.y - span.x + GROUP_SIZE - 1u) / GROUP_SIZE;
    ranges[list].groups =
        uvec4(min(groups, GROUPS_A_ROW), (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW, 1, 0);
    ranges[list].first = span.x;
    ranges[list].end = span.y;
}

void main() {
    uint lists = args.x;
    if ((lists & (1u << LIST_OCCLUDERS | 1u << LIST_PARENTS)) != 0u) {
        int side = int(lists >> LIST_PARENTS & 1u);
        ranges[LIST_OCCLUDERS + side].classes = admit_classes(side);
    }
    do {
        plan(findLSB(lists));
        lists &= lists - 1u;
    } while (lists != 0u);
}
