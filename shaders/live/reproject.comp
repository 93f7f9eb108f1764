// Carries the nodes of the frame before that held a slot into this frame's view space and list,
// after those that the CPU has planted.
#include "tree/tree.glsl"

#include "live/map.glsl"

uniform usamplerBuffer previous_nodes, claims, previous_keys;
// A hash table of ids, with the index of each node that the CPU has planted and NONE for each that it
// has opened.
uniform usamplerBuffer root_ids;
layout(rgba32ui) writeonly uniform uimageBuffer nodes_image, marks_image, kin_image;
layout(r32ui) writeonly uniform uimageBuffer new_indices_image;

// The outcome of live/prune.glsl in the frame before.
bool held_slot(uvec2 claim) {
    uint probe = 0u, held;
    bool more;
    do {
        held = texelFetch(previous_keys, slot_of(claim, probe)).x;
        more = held < claim.x && claim.x != NONE && probe_after(probe) < probe_count();
        probe = more ? probe_after(probe) : probe;
    } while (more);
    return held == claim.x && claim.x != NONE;
}

uint find_among_roots(uint id) {
    uint place = id;
    do {
        uvec2 held = texelFetch(root_ids, int(place++ & tree.root_places - 1u)).xy;
        if (held.y == NO_ROOT)
            return NO_ROOT;
        if (held.x == id)
            return held.y;
    } while (true);
}

// False for a step that dwarfs the node's distance, and so leaves none of its digits.
bool move_with_camera(inout Node node) {
    Affine motion = affine_unpack(tree.camera_move[0], tree.camera_move[1], tree.camera_move[2]);
    motion.centre *= power_of_two(tree.move_exponent - node.exponent);
    node.matrix = affine_compose(motion, node.matrix);
    node_normalize(node);
    return largest(abs(motion.centre)) <= 1e5;
}

void main() {
    int index;
    bool exists = take(LIST_LAST_NODES, index);
    uvec4 claim = exists ? texelFetch(claims, index) : uvec4(NONE, 0, 0, 0);
    bool carried = held_slot(claim.xy);
    Node node = node_fetch(previous_nodes, index);
    uint root = find_among_roots(node.id);
    carried = move_with_camera(node) && carried && root == NO_ROOT;
    uint at = append(LIST_NODES, uint(carried));
    carried = carried && at < tree.node_capacity;
    if (exists)
        imageStore(new_indices_image, index, uvec4(carried ? at : root != NO_ROOT ? root : NONE));
    if (carried) {
        NODE_STORE(nodes_image, at, node)
        imageStore(marks_image, int(at), uvec4(NONE, 0, claim.z, 0));
        imageStore(kin_image, int(at), uvec4(claim.w, 0, 0, 0));
    }
}
