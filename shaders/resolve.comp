// Writes the surface of each fragment that is still the nearest, and marks its node as a winner.
// Of two that are exactly as near, the lesser words stay, whichever came first.
#include "tree.glsl"

#include "fragments.glsl"
#include "lib/shape.glsl"
#include "lib/surface.glsl"

layout(std430) buffer surfaces_block { uint surfaces_out[]; };
layout(rg32ui) writeonly uniform uimageBuffer surfaces_image;
uniform usamplerBuffer ties;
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
    uvec2 surface = uvec2(pack_color(color), surface_pack_normal(normal, node_whole_id(solid) & RANK_MASK));
    if (texelFetch(ties, index).x == fragment.key) {
        atomicMin(surfaces_out[2 * index], surface.x);
        atomicMin(surfaces_out[2 * index + 1], surface.y);
    } else {
        imageStore(surfaces_image, index, surface.xyxy);
    }
#if !SETTLE
    imageStore(marks_image, source_parent(fragment.child.x), uvec4(1));
#endif
}
