// Of surfaces that are exactly as near, the lesser words stay, whichever came first.
#include "resolve.glsl"

uniform usamplerBuffer ties;
layout(std430) buffer surfaces_block { uint surfaces_out[]; };
#if PEEL
layout(std430) buffer alphas_block { uint alphas_out[]; };
#endif

void main() {
    int item;
    if (!take(LIST_TIES, item))
        return;
    Fragment fragment = fragment_fetch(int(texelFetch(ties, item).x));
    uvec3 surface = surface_of(fragment);
    atomicMin(surfaces_out[2 * fragment.pixel], surface.x);
    atomicMin(surfaces_out[2 * fragment.pixel + 1], surface.y);
#if PEEL
    atomicMin(alphas_out[fragment.pixel], surface.z);
#endif
    mark_winner(fragment);
}
