// Where the surface at a pixel was in the frame before, by the exact motion of its owner. The nodes
// must have followed their parents in this frame.
#include "tree/tree.glsl"

uniform usamplerBuffer owners;
uniform usamplerBuffer previous_nodes; // those that were carried, as they were before they followed
uniform usamplerBuffer earlier_calls;

const int MOST_NEW_LEVELS = 64; // far more than a frame adds

Affine earlier_call(Node callee, Node caller) {
    Affine matrix = vary_matrix(affine_fetch(earlier_calls, int(callee.call) * CALL_TEXELS),
                                callee.call, as_caller(caller), TERMS_EARLIER);
    return callee.cell != 0u ? Affine(mat3(1), vec3(0)) : matrix;
}

vec3 affine_point(Affine matrix, vec3 point) {
    return matrix.axes * point + matrix.centre;
}

// From a point of a stored node's cube to view space, in units of 2^exponent. A node that this
// frame has added leads up to one that was carried.
vec3 earlier_in_view(int index, vec3 within, int exponent) {
    int carried = int(counts[COUNT_CARRIED]);
    for (int level = 0; index >= carried && level < MOST_NEW_LEVELS; level++) {
        int parent = index >= carried ? source_parent(texelFetch(kin, index).x) : index;
        Affine call = earlier_call(node_fetch(nodes, index), node_fetch(nodes, parent));
        within = index >= carried ? affine_point(call, within) : within;
        index = parent;
    }
    Node was = node_fetch(previous_nodes, index);
    return affine_point(was.matrix, within) * power_of_two(was.exponent - exponent);
}

// How far it has moved, over its distance; 0 where the pixel has no owner.
vec3 displacement_at(ivec2 pixel) {
    uint owner = texelFetch(owners, pixel_index(pixel)).x;
    bool owned = owner != NONE;
    owner = owned ? owner : 0u;
    uint source = source_of_owner(owner);
    Node solid = owner_of(owner), child = child_at(source_parent(source), source_number(source));
    float span = depth_span(depth_at(pixel), solid.exponent, 40);
    vec3 place = ray_point(pixel_ray(pixel), span, solid.exponent);
    vec3 within = clamp(affine_inward(solid.matrix) * (place - solid.matrix.centre), -1., 1.);
    vec3 now = affine_point(solid.matrix, within);
    if (is_below(owner))
        within = affine_point(earlier_call(solid, child), within);
    within = affine_point(earlier_call(child, node_fetch(nodes, source_parent(source))), within);
    vec3 moved = (now - earlier_in_view(source_parent(source), within, solid.exponent)) / span;
    return owned ? moved : vec3(0);
}
