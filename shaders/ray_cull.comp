// Tests the children that the depth pyramid let through ray by ray, and lists the visible as
// passed.
#include "tree.glsl"

#include "ray_test.glsl"

uniform usamplerBuffer unhidden;
layout(std430) buffer candidates_block { uvec2 candidates_out[]; };

void main() {
    int item;
    if (!take(LIST_UNHIDDEN, item))
        return;
    uvec2 entry = texelFetch(unhidden, item).xy;
    Node child = child_make(entry);
    if (is_visible(child, footprint_of(child)))
        candidates_out[append(LIST_CANDIDATES)] = entry;
}
