// Reprojection scatter: each node that is still wanted competes for a slot, and only the winners
// will be carried into the next frame.
#include "tree/tree.glsl"

#include "live/prune.glsl"
#include "live/relay.glsl"
#include "tree/id_set.glsl"
#include "tree/occlusion.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer claims_image; // a claim, `won` and `source`
layout(rgba32ui) writeonly uniform uimageBuffer id_set_image;

shared uint shelves[SHELF_LOST + 1u]; // collisions, above 8 bits of nodes

// As much as the next frame can need.
void empty_id_set() {
    uint texels = id_places_for(min(lists[LIST_NODES].size, tree.node_capacity)) / 2u;
    uint at = invocation();
    do {
        imageStore(id_set_image, int(min(at, texels - 1u)), uvec4(NONE));
        at += gl_NumWorkGroups.x * gl_NumWorkGroups.y * GROUP_SIZE;
    } while (at < texels);
}

void main() {
    empty_id_set();
    if (invocation() == 0u) // the next frame runs over this list
        lists[LIST_NODES].size = min(lists[LIST_NODES].size, tree.node_capacity);
    if (LANE <= SHELF_LOST)
        shelves[LANE] = 0u;
    meet();
    int index;
    bool exists = take_node(index);
    Node node = node_fetch(nodes, index);
    Footprint print = footprint_of(node);
    uvec4 own = texelFetch(kin, index);
    uint won = marks_of(index).won;
    bool kept = exists && own.x != SOURCE_GONE && !is_bypassed(index);
    kept = is_wanted(node, print, kept && won == 0u) && kept;
    uvec2 claim = claim_for(node, print, won != 0u || own.w != 0u);
    uint source = source_above_relays(own.x);
    if (exists)
        imageStore(claims_image, index, uvec4(kept ? claim : uvec2(NONE, 0), won, source));
    if (kept) {
        uvec2 outcome = prune(claim);
        atomicAdd(shelves[outcome.x == NONE ? 0u : outcome.x],
                  outcome.y << 8 | uint(outcome.x != NONE));
    }
    meet();
    uint shelf = LANE <= SHELF_LOST ? shelves[LANE] : 0u;
    if (shelf != 0u)
        atomicAdd(counts[COUNT_HELD + LANE], shelf & 255u);
    if (shelf > 255u)
        atomicAdd(counts[COUNT_COLLISIONS], shelf >> 8);
}
