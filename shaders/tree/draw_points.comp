// Draws the solids among the children of the leaves of round args.x. An entry is a stored leaf, or
// a node whose children are probably leaves with nothing but solids, which are never stored.
//
// An entry with other children is then listed as their parent: of its favourites in round args.y,
// and of the rest in round args.z. args.w has the flags DRAW_.
#include "tree/tree.glsl"

#include "tree/leaf.glsl"
#include "tree/listing.glsl"
#include "tree/occlusion.glsl"
#include "tree/ranks.glsl"
#include "tree/tier.glsl"

Leaf leaf_of(Queued queued) {
    int index = int(queued.entry.x & ~ENTRY_FLAG);
    Node parent = node_fetch(nodes, index);
    Node child = child_of(parent, queued.number, 0u);
    choose_own_body(child);
    if ((queued.entry.x & ENTRY_FLAG) != 0u)
        return Leaf(parent, true, open_children(uvec2(index, queued.entry.y), parent),
                    owner_source(index, 0u));
    return Leaf(child, false, mask_of_calls(child),
                owner_below(child_source(index, int(queued.number))));
}

void leave_undone(Queued queued, Leaf leaf, uint children) {
    pick(queued, 0u, leaf.stored ? children : 1u << queued.number);
}

Patch find_open_pixels(Queued queued) {
    Leaf leaf = leaf_of(queued);
    Node node = leaf.node;
    Tier tier = tier_of(node);
    uint others = leaf.children & ~tier.children;
    if (!tier.complete || is_solid(node) || others != 0u && !leaf.stored) {
        tier = WHOLE_NODE;
        others = 0u;
    }
    Footprint print = footprint_of_tier(node, tier);
    if ((args.w & DRAW_ONE_PIXEL) != 0u)
        print.rect = cell_clip(texelFetch(kin, int(queued.entry.x & ~ENTRY_FLAG)).y, print.rect);
    bool exists =
        queued.exists &&
        (leaf.stored || within_size_limits(node.call, node.flags, node.matrix, node.exponent));
    bool shows = exists && print.in_view && (leaf.children != others || !leaf.stored);
    // It may be no such leaf after all: a point, or larger than the pass that listed it reckoned.
    print.in_view = shows && (leaf.stored ? fits_mask(print.rect) : is_bare_leaf(node, print));
    bool passed_on = shows && !print.in_view;
    if (passed_on || exists && others != 0u)
        leave_undone(queued, leaf, passed_on ? leaf.children : others);
    return scan_patch(scan_node(node, print, true, (args.w & DRAW_BLIND) != 0u), true);
}

// Returns the number of its children that it drew.
uint draw_open_pixels(Filed filed) {
    Leaf leaf = leaf_of(filed.queued);
    uint done = draw_leaf(leaf, filed.area);
    if (done != leaf.children)
        leave_undone(filed.queued, leaf, leaf.children & ~done);
    return uint(bitCount(done));
}

// Returns the number of children that it made.
uint draw_some(uint first, uint total) {
    uint slots = min(total - first, uint(SORTED_LEAVES)), made = 0u, slot = LANE;
    empty_ranks();
    do {
        Queued queued = take_queued(first + slot, total);
        file_by_rank(slot, queued, find_open_pixels(queued));
        slot += GROUP_SIZE;
    } while (slot - LANE < slots);
    Ranking ranking = close_ranks();
    uint place = LANE;
    do {
        if (place < ranking.ends[RANKS - 1])
            made += draw_open_pixels(take_filed(ranking, place));
        place += GROUP_SIZE;
    } while (place - LANE < ranking.ends[RANKS - 1]);
    return made;
}

void main() {
    uvec2 entry = take_entry(LIST_LEAVES(args.x));
    bool stored = (entry.x & ENTRY_FLAG) != 0u;
    int index = int(entry.x &= ~ENTRY_FLAG);
    Node node = node_fetch(nodes, index);
    uint children = open_children(entry, node);
    bool tested = !stored && children != 0u && (args.w & DRAW_BLIND) == 0u;
    children = is_wanted(node, footprint_of(node), tested) || !tested ? children : 0u;
    // A stored leaf is one item.
    uint total = queue_children(LIST_LEAVES(args.x), stored ? uint(children != 0u) : children);
    uint made = stored ? 0u : uint(bitCount(children)), first = 0u;
    do {
        made += draw_some(first, total);
        first += uint(SORTED_LEAVES);
    } while (first < total);

    uint rest = (args.w & DRAW_ONE_PIXEL) != 0u ? 0u : picked_children().x;
    uint early = args.y != args.z ? marks_of(index).favourites : 0u;
    list_node(uvec2(LIST_PARENTS(args.y), LIST_PARENTS(args.z)),
              uint(index) | (stored ? 0u : ENTRY_FLAG), uvec2(rest & early, rest & ~early));
    count(COUNT_MADE, made);
}
