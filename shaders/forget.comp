// Where the visibility buffer is kept, clears the surface of each pixel that has come nearer since
// it was resolved.
#include "tree.glsl"

#include "fragments.glsl"

uniform usamplerBuffer resolved;
layout(std430) buffer surfaces_block { uvec2 surfaces_out[]; };

void main() {
    Fragment fragment;
    if (take_nearest(fragment) && texelFetch(resolved, fragment.pixel).x != fragment.key)
        surfaces_out[fragment.pixel] = uvec2(NONE);
}
