// Of solids that are exactly as near, the one with the least id owns the pixel, whichever came
// first. A pixel with no owner has been resolved already, and has kept that id.
#include "tree/tree.glsl"

uniform usamplerBuffer ties, ids;
layout(r32ui) coherent uniform uimageBuffer owners_image;

void main() {
    if (invocation() >= min(lists[LIST_TIES].size, view.tie_capacity))
        return;
    uvec3 tie = texelFetch(ties, int(invocation())).xyz; // pixel, depth and owner
    int pixel = int(tie.x);
    if (texelFetch(depth, pixel).x != tie.y)
        return;
    uint id = node_whole_id(owner_of(tie.z)), rival = imageLoad(owners_image, pixel).x, expected;
    do {
        expected = rival;
        bool wins = rival == NONE ? id <= texelFetch(ids, pixel).x
                                  : id < node_whole_id(owner_of(rival == NONE ? 0u : rival));
        if (wins)
            rival = imageAtomicCompSwap(owners_image, pixel, expected, tie.z);
    } while (rival != expected);
}
