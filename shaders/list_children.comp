// Lists each child that is not stored already, for the parents in the list args.x. If args.y is
// set, parents that lie so many octaves behind what is drawn wait for the next round. Writes the
// claims of those that no ray sees any more.
#include "tree.glsl"

#include "pending.glsl"
#include "parents.glsl"
#include "id_set.glsl"
#include "ray_test.glsl"

layout(rg32ui) uniform uimageBuffer node_claims_image;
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
        if (id_set_find(child_id(parent, uint(number), cell_or_call(first_cell, number))) >= 0)
            children &= ~(1u << number);
        more = (rest & rest - 1u) != 0u;
        rest &= more ? rest - 1u : rest;
    } while (more);
#endif
    return children;
}

// By four random pixels. Most such nodes show only through gaps, which the children of nearer ones
// are about to close.
bool lies_far_behind(Node node, Footprint print) {
    uint hash = lineage_mix(node.id + tree.clock * 0x9e3779b9u + args.y);
    uint offset = depth_offset(node.exponent - int(args.y)), near = depth_key(print.near, offset);
    vec4 x = noise_from(hash), y = noise_from(lineage_mix(hash));
    Shape bounds = bounds_of(node, print);
    bool blocked = false, open = false;
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = rect_sample(print.rect, vec2(x[i], y[i]));
        uint drawn = depth_at(pixel);
        blocked = blocked || drawn < near;
        open = open || ray_reaches(bounds, offset, pixel, drawn);
    }
    return print.in_view && print.near > 0. && blocked && !open;
}

// The parents were listed before the points that came with them were drawn.
bool is_due(uvec4 entry, Node node) {
#if !SETTLE
    if (args.x == LIST_OCCLUDERS)
        return true;
    int index = int(entry.x);
    Footprint print = footprint_of(node);
    if (imageLoad(node_claims_image, index).xy == uvec2(NONE, CLAIM_HIDDEN))
        return false;
    if (args.y != 0u && lies_far_behind(node, print)) {
        list_entry(entry, false);
        return false;
    }
    if (!is_visible(node, print)) {
        imageStore(node_claims_image, index, uvec4(NONE, CLAIM_HIDDEN, 0, 0));
        return false;
    }
#endif
    return true;
}

void main() {
    int item;
    if (!take(int(args.x), item))
        return;
    uvec4 entry = parents_out[item];
    int parent = int(entry.x);
    Node node = node_fetch(nodes, parent);
    if (!is_due(entry, node))
        return;
    if (entry.w >= ranges[args.x].classes) {
        defer_children(parent, entry.y);
        return;
    }
    uint children = not_stored(node, entry.y, entry.z);
    if (children == 0u)
        return;
    uint at = atomicAdd(counts[LIST_CHILDREN], uint(bitCount(children)));
    do {
        int number = findLSB(children);
        children_out[at++] = uvec2(child_source(parent, number), cell_or_call(entry.z, number));
        children &= children - 1u;
    } while (children != 0u);
}
