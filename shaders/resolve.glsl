// Finds a fragment's colour and normal, and marks its node as the winner of a pixel.
#include "tree.glsl"

#include "fragments.glsl"
#include "impostor_surface.glsl"
#include "lib/surface.glsl"

#if !SETTLE
layout(r32ui) writeonly uniform uimageBuffer marks_image;
#endif

// The two words of lib/surface.glsl, and the bits of the alpha as a float: the error of a byte
// would add up over many faint layers.
uvec3 surface_of(Fragment fragment) {
    Node solid = child_make(fragment.child);
    ivec2 pixel = place_in_rows(fragment.pixel, view.stride);
    Shape shape = shape_of(node_kind(solid), solid.matrix);
    vec4 color = color_to_rgba(color_unpack(solid.color));
    vec3 normal = shape_normal(shape, pixel_ray(pixel).direction);
#if POROUS || POINT_COLORS != POINTS_PLAIN
    if (node_kind(solid) == KIND_RULE)
        point_surface(solid, shape, pixel, color, normal);
#endif
    color.a = clamp(color.a, 1. / 65535., 1.);
    return uvec3(pack_color(color), surface_pack_normal(normal, node_whole_id(solid) & RANK_MASK),
                 floatBitsToUint(color.a));
}

void mark_winner(Fragment fragment) {
#if !SETTLE
    imageStore(marks_image, source_parent(fragment.child.x), uvec4(1));
#endif
}
