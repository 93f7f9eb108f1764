// Marks where the parents of round args.x, for which the frame has no round left, may show. The
// marks are the number args.y, in a buffer that is laid out as the depth pyramid.
#define SCAN_AREA 2000 // every pixel too many costs a ray
#include "tree/tree.glsl"

#include "tree/occlusion.glsl"

layout(r32ui) writeonly uniform uimageBuffer doubts_image;

// Smaller nodes are mostly links of chains, with little left to show.
const float LEAST_PIXELS = 3.;
const int PIXELS_A_DOUBT = 1024; // with fewer doubts than this makes, no ray is traced

// Returns the number of texels.
uint mark(Scan scan) {
    ivec2 first = scan.origin;
    uint texels = 0u;
    do {
        uint open = scan_quad(scan, first);
        for (int i = 0; i < 4; i++)
            if ((open & 1u << i) != 0u)
                imageStore(doubts_image, scan_index(scan, first + ivec2(i, 0)), uvec4(args.y));
        texels += uint(bitCount(open));
        if (!scan_advance(scan, first, true))
            return texels;
    } while (true);
}

void main() {
    uvec2 entry = take_entry(LIST_PARENTS(args.x));
    entry.x &= ~ENTRY_FLAG;
    Node node = node_fetch(nodes, int(entry.x));
    Footprint print = footprint_of(node);
    print.in_view = print.in_view && open_children(entry, node) != 0u &&
                    print.pixels > LEAST_PIXELS && tree.clock > counts[COUNT_RESTING_UNTIL];
    Scan scan = scan_node(node, print, false, false);

    uint least = uint(view.size.x * view.size.y / PIXELS_A_DOUBT) + 1u;
    sum_over_group(min(mark(scan) << 2 * scan.level, least));
    uint own = min(group_sum, least);
    if (LANE == 0u && atomicAdd(lists[LIST_DOUBTS].size, own) + own >= least) {
        ivec2 bins = ray_bins();
        size_dispatch(LIST_DOUBTS, uint(bins.x * bins.y) * GROUP_SIZE);
    }
}
