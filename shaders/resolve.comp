// Writes the surface of each fragment that is still the nearest, and marks its node as a winner.
// Of several that are exactly as near it takes the first, and lists the rest as ties.
#include "resolve.glsl"

layout(r32ui) writeonly uniform uimageBuffer ties_image;
layout(rg32ui) writeonly uniform uimageBuffer surfaces_image;
#if PEEL
layout(r32ui) writeonly uniform uimageBuffer alphas_image;
#endif

void main() {
    Fragment fragment;
    if (!take_nearest(fragment))
        return;
    if (fragment.tie) {
        imageStore(ties_image, int(append(LIST_TIES)), uvec4(invocation()));
        return;
    }
    uvec3 surface = surface_of(fragment);
    imageStore(surfaces_image, fragment.pixel, surface.xyxy);
#if PEEL
    imageStore(alphas_image, fragment.pixel, surface.zzzz);
#endif
    mark_winner(fragment);
}
