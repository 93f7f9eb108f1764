// Writes the colour, the normal and the id of the solid that a pixel shows.
#include "level_color.h"
#include "lib/surface.glsl"
#include "raster/impostor_surface.glsl"

layout(rg32ui) writeonly uniform uimageBuffer surfaces_image;
layout(r32ui) writeonly uniform uimageBuffer ids_image;
#if PEEL
// As the bits of floats: the error of a byte would add up over many faint layers.
layout(r32ui) writeonly uniform uimageBuffer alphas_image;
#endif

struct Surface {
    uvec2 words;
    uint id;
    float alpha;
};

Surface surface_of(ivec2 pixel, Node solid) {
    Shape shape = shape_of_solid(solid.flags, solid.matrix);
    vec4 color = color_to_rgba(color_unpack(solid.color));
    vec3 normal = shape_normal(shape, pixel_ray(pixel).direction);
#if POROUS || POINT_COLORS != POINTS_PLAIN
    if (node_kind(solid) == KIND_RULE)
        point_surface(solid, shape, pixel, color, normal);
#endif
    color.a = clamp(color.a, 1. / 65535., 1.);
    uint id = node_whole_id(solid);
    uvec2 words = uvec2(LEVEL_COLORS != 0 ? level_color(solid.level) : pack_color(color),
                        surface_pack_normal(normal, id & RANK_MASK));
    return Surface(words, id, color.a);
}

void write_surface(ivec2 pixel, Surface surface) {
    int index = pixel_index(pixel);
    imageStore(surfaces_image, index, surface.words.xyxy);
    imageStore(ids_image, index, uvec4(surface.id));
#if PEEL
    imageStore(alphas_image, index, uvec4(floatBitsToUint(surface.alpha)));
#endif
}
