// Writes the surface of each fragment that is still the nearest, and marks its node as a winner.
// Of two that are exactly as near, the lesser words stay, whichever came first.
#include "tree.glsl"

#include "fragments.glsl"
#include "lib/shape.glsl"
#include "lib/surface.glsl"

layout(std430) buffer surfaces_block { uint surfaces_out[]; };
layout(r32ui) writeonly uniform uimageBuffer resolved_image;
#if !SETTLE
layout(r32ui) writeonly uniform uimageBuffer marks_image;
#endif

void main() {
    Fragment fragment;
    if (!take_nearest(fragment))
        return;
    int index = fragment.pixel;
    Node solid = child_make(fragment.child);
    if (node_kind(solid) == KIND_RULE)
        solid.color = tint_apply(texelFetch(paints, int(solid.call)).w, solid.color, solid.seed);
    vec4 color = color_to_rgba(color_unpack(solid.color));
    color.a = max(color.a, 1. / 255.);
    vec3 ray = pixel_ray(place_in_rows(index, view.stride)).xyz;
    vec3 normal = shape_normal(shape_of(node_kind(solid), solid.frame), ray);
    atomicMin(surfaces_out[2 * index], pack_color(color));
    atomicMin(surfaces_out[2 * index + 1], surface_pack_normal(normal, node_whole_id(solid) & RANK_MASK));
    imageStore(resolved_image, index, uvec4(fragment.key));
#if !SETTLE
    imageStore(marks_image, source_parent(fragment.child.x), uvec4(1));
#endif
}
