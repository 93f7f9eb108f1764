// Writes the surface of each pixel that has an owner, and marks that as a winner. If args.x is set
// the owners are then forgotten, so that their nodes may go.
#include "tree/tree.glsl"

#include "tree/solid_surface.glsl"

uniform usamplerBuffer bins;
layout(r32ui) uniform uimageBuffer owners_image;
layout(std430) buffer marks_block { Marks marks_out[]; };

void main() {
    bool listed = invocation() < lists[LIST_OWNED].size;
    ivec2 pixel = pixel_of_bins(bins, listed ? invocation() : 0u, 0);
    uint owner = imageLoad(owners_image, pixel_index(pixel)).x;
    bool owned = listed && owner != NONE;
    owner = owned ? owner : 0u;
    Surface surface = surface_of(pixel, owner_of(owner));
    if (!owned)
        return;
    write_surface(pixel, surface);
    // The look before the atomic only saves time, and may be out of date.
    uint source = source_of_owner(owner), bit = 1u << source_number(source);
    if ((marks_of(source_parent(source)).won & bit) == 0u)
        atomicOr(marks_out[source_parent(source)].won, bit);
    if (args.x != 0u)
        imageStore(owners_image, pixel_index(pixel), uvec4(NONE));
}
