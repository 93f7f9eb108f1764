// Adds the sprouts of round args.x that are admitted to the nodes, and lists them as leaves of
// round args.y or as parents of round args.z. The parents of the others are listed there again.
// args.w has the flags DRAW_.
#include "tree/tree.glsl"

#include "tree/admission.glsl"
#include "tree/first_marks.glsl"
#include "tree/id_set.glsl"
#include "tree/listing.glsl"
#include "tree/occlusion.glsl"
#include "tree/queue.glsl"

uniform usamplerBuffer places;
layout(rgba32ui) writeonly uniform uimageBuffer nodes_image;
layout(std430) buffer marks_block { Marks marks_out[]; };
layout(std430) buffer kin_block { Kin kin_out[]; };

// A child that has lost its parent may still be stored.
bool adopt(Node child, uint source) {
    uint index = id_set_find(child.id);
    if (index < ID_SHARED)
        kin_out[index].source = source;
    return index != NONE;
}

// Returns its index, or NONE. All of a work group must call it.
uint store(Node child, Footprint print, uint source, bool admitted) {
    uint at = append(LIST_NODES, uint(admitted));
    bool stored = admitted && at < tree.node_capacity;
    Marks own = first_marks(child, print);
    bool leaf = is_leaf(child, print), opens = print.in_view || is_on_rim(child, 2. * RIM_SIZE);
    // The next sample's points are smaller, so there it may be none.
    bool lasts = !(print.solid && node_kind(child) == KIND_RULE);
    if (stored) {
        node_normalize(child);
        NODE_STORE(nodes_image, at, child)
        marks_out[at] = own;
        kin_out[at] = Kin(source, NONE, lasts ? own.open : 0u, 0u);
        if (lasts && tree.cell_margin != 0)
            atomicAnd(kin_out[source_parent(source)].unstored, ~(1u << source_number(source)));
    }
    bool draws = leaf || is_twig(child, print);
    list_node(uvec2(LIST_LEAVES(args.y), LIST_PARENTS(args.z)), at | (leaf ? ENTRY_FLAG : 0u),
              uvec2(draws, !draws) * (stored && opens ? own.open : 0u));
    return stored ? at : NONE;
}

// A rule that calls itself at nearly its own size would take a round for each link of that chain,
// so the first links are stored with it.
void store_chain(Queued queued, List sprouts, uint places_used) {
    int parent = int(queued.entry.x >> CLASS_BITS);
    bool has_room = (queued.entry.x & SPROUT_CLASSES - 1u) < sprouts.classes;
    Node child = child_at(parent, queued.number);
    uint links = has_room ? sprouts.links : 0u;
    uint source = child_source(parent, int(queued.number)), link = 0u;
    bool exists = queued.exists;
    do {
        choose_own_body(child);
        Footprint print = footprint_of(child);
        uvec2 claim = place_claim(child, print, args.x, places_used);
        // The pyramid is newer than the one that it was culled against.
        bool wanted = is_wanted(child, print, exists && (args.w & DRAW_BLIND) == 0u) && exists &&
                      (link == 0u || !print.solid && !is_bare_leaf(child, print));
        wanted = wanted && !adopt(child, source);
        bool admitted = has_room || wins_place(claim.x, texelFetch(places, int(claim.y)).x);
        uint at = store(child, print, source, wanted && admitted);
        if (link == 0u && wanted && at == NONE)
            pick(queued, 0u, 1u << queued.number);
        if (CHAINS == 0)
            return;
        if (link > 0u && at != NONE)
            marks_out[source_parent(source)].open &= ~(1u << source_number(source));

        uint tail = print.solid ? 0u : traits_of(child).tail;
        exists = at != NONE && (tail & mask_of_calls(child)) != 0u && link++ < links;
        source = child_source(exists ? int(at) : 0, lowest_bit(tail));
        child = child_of(child, uint(lowest_bit(tail)), 0u);
        exists =
            exists && within_size_limits(child.call, child.flags, child.matrix, child.exponent);
        sum_over_group(uint(exists));
    } while (group_sum_is_positive());
}

void main() {
    uvec2 entry = take_entry(LIST_SPROUTS(args.x));
    List sprouts = lists[LIST_SPROUTS(args.x)];
    uint total = queue_children(LIST_SPROUTS(args.x), entry.y), first = 0u;
    uint places_used = places_in_use();
    do {
        store_chain(take_queued(first + LANE, total), sprouts, places_used);
        first += GROUP_SIZE;
    } while (first < total);
    uint deferred = picked_children().x;
    list_node(LIST_PARENTS(args.z), entry.x >> CLASS_BITS, deferred);
    count(COUNT_DEFERRED, uint(bitCount(deferred)));
}
