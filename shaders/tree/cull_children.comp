// Makes the children of the parents of round args.x, and culls them against the depth pyramid.
// Pieces are drawn at once. Of the others that are visible, bare leaves are listed for the next
// round, and the rest as sprouts. args.y has the flags DRAW_.
#define SCAN_AREA 64 // what it lets through is scanned again
#include "tree/tree.glsl"

#include "raster/dither.glsl"
#include "raster/impostor.glsl"
#include "raster/raster.glsl"
#include "tree/admission.glsl"
#include "tree/occlusion.glsl"
#include "tree/queue.glsl"
#include "tree/listing.glsl"
#include "tree/tier.glsl"

layout(std430) buffer places_block { uint places_out[]; };

// Children in eights, above 12 bits of nodes: for each parent, and then for each class.
shared uint parents_demands[GROUP_SIZE], demands[SPROUT_CLASSES];

Stop draw_until_tie(Shape shape, uint offset, uint owner, uint dither, Patch area) {
    do {
        ivec2 pixel = take_open_pixel(area);
        float span = shape_meet(shape, pixel, pixel_ray(pixel));
        span = dither_stops(dither, pixel) ? span : -1.;
        Sample own =
            Sample(pixel_index(pixel), key_of_hit(span, offset, depth_floor(pixel)), owner);
        if (raster(own))
            return Stop(own, area.open);
    } while (any_open(area.open));
    return THE_END;
}

// Each ray is cut against the whole solid.
void draw_piece(Node piece, uint owner, Patch area) {
    Shape shape = shape_in_sample(piece);
    uint offset = depth_offset(piece.exponent) + (node_whole_id(piece) & RANK_MASK);
    uint dither = dither_of(piece);
    do {
        Stop stop = draw_until_tie(shape, offset, owner, dither, area);
        if (stop.tie.key != NONE)
            list_tie(stop.tie);
        area.open = stop.open;
    } while (any_open(area.open));
}

// Returns the number of rays that it drew.
uint cull(Queued queued, uint places) {
    int parent = int(queued.entry.x & ~ENTRY_FLAG);
    Node child = child_at(parent, queued.number);
    choose_own_body(child);
    Footprint print = footprint_of(child);
    bool exists =
        queued.exists && within_size_limits(child.call, child.flags, child.matrix, child.exponent);
    print.in_view = print.in_view && exists;
    bool piece = is_piece(print);
    Scan scan = scan_node(child, print, piece, (args.y & DRAW_BLIND) != 0u);
    Patch area = scan_patch(scan, piece);
    bool seen = is_seen(child, print, scan, area.open);
    bool bare = is_bare_leaf(child, print) && seen && (queued.entry.x & ENTRY_FLAG) == 0u;
    bool sprouts = !bare && (print.in_view ? seen && !piece : exists && is_on_rim(child, RIM_SIZE));
    if (bare || sprouts)
        pick(queued, uint(bare), 1u << queued.number);
    if (sprouts) {
        uvec2 claim = place_claim(child, print, args.x, places);
        atomicMin(places_out[claim.y], claim.x);
        atomicAdd(parents_demands[queued.lane], sprout_cost(child, print) / 8u << 12 | 1u);
    }
    if (piece && seen)
        draw_piece(child, owner_source(parent, queued.number), area);
    return piece ? count_open(area.open) : 0u;
}

// Returns the mask of the children that may show. If most are solids, the box of their tier is
// tested in place of the parent's, and the few others are all kept.
uint cull_together(Node parent, Footprint whole, uint children, bool tested) {
    Tier tier = tier_of(parent);
    bool mostly_solids = 2 * bitCount(children & tier.children) > bitCount(children);
    if (whole.solid || !whole.in_view || !mostly_solids)
        tier = WHOLE_NODE;
    Footprint print = footprint_of_tier(parent, tier);
    bool seen = is_wanted(parent, print, tested) || !tested;
    return seen ? children : children & ~tier.children;
}

void main() {
    uvec2 entry = take_entry(LIST_PARENTS(args.x));
    uint parent = entry.x &= ~ENTRY_FLAG;
    Node node = node_fetch(nodes, int(parent));
    Footprint print = footprint_of(node);
    bool blind = (args.y & DRAW_BLIND) != 0u;
    uint children = open_children(entry, node), rank = sprout_class(node, print, blind);
    children = cull_together(node, print, children, children != 0u && !blind);
    demands[LANE] = parents_demands[LANE] = 0u;
    uint total = queue_children(LIST_PARENTS(args.x), children), places = places_in_use();
    uint first = 0u, rays = 0u;
    do {
        rays += cull(take_queued(first + LANE, total), places);
        first += GROUP_SIZE;
    } while (first < total);

    uvec2 sprouts_and_leaves = picked_children();
    if (sprouts_and_leaves.x != 0u)
        atomicAdd(demands[rank], parents_demands[LANE]);
    list_node(uvec2(LIST_SPROUTS(args.x), LIST_LEAVES(args.x + 1u)),
              uvec2(parent << CLASS_BITS | rank, parent), sprouts_and_leaves);
    uint demand = demands[LANE];
    if (demand != 0u) {
        atomicAdd(counts[COUNT_DEMANDS + 2u * LANE], demand & 0xfffu);
        atomicAdd(counts[COUNT_DEMANDS + 2u * LANE + 1u], (demand >> 12) * 8u);
    }
    count(COUNT_RAYS, rays);
    if (LANE == 0u)
        atomicAdd(counts[COUNT_MADE], total);
    if (is_last_to_finish(LIST_SPROUTS(args.x)))
        admit_sprouts(args.x);
}
