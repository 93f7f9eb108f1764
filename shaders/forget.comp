// Where the visibility buffer is kept, clears the surface of each pixel that has come nearer since
// it was resolved.
#include "tree.glsl"

#include "fragments.glsl"

layout(rg32ui) writeonly uniform uimageBuffer surfaces_image;

void main() {
    Fragment fragment;
    if (take_nearest(fragment) && !fragment.tie)
        imageStore(surfaces_image, fragment.pixel, uvec4(NONE));
}
