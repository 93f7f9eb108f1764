// Joins each patch with those whose blurs reach it, of the args.x to either side and the args.y
// above and below. args.zw are the most pixels that a blur of 1 covers, each way.
#include "defocus/defocus.glsl"

uniform samplerBuffer patches;
layout(std430) buffer reaches_block { vec2 reaches_out[]; };

// Surfaces of about one depth gather from each other, each as far as its own blur.
const float SLACK = 1.5;

void main() {
    ivec2 place;
    if (!take_patch(place))
        return;
    ivec2 around = ivec2(args.xy);
    vec2 scale = uintBitsToFloat(args.zw);
    Patch found = EMPTY_PATCH;
    for (int y = -around.y; y <= around.y; y++)
        for (int x = -around.x; x <= around.x; x++) {
            ivec2 other = place + ivec2(x, y);
#if LENS == LENS_EQUIRECT
            if (float(view.size.x) == view.picture.x)
                other.x +=
                    defocus.patches.x * (int(other.x < 0) - int(other.x >= defocus.patches.x));
#endif
            other = clamp(other, ivec2(0), defocus.patches - 1);
            Patch beside = patch_of(texelFetch(patches, patch_index(other)));
            vec2 gap = vec2(max(abs(ivec2(x, y)) - 1, 0) << PATCH_SHIFT);
            if (length(gap / scale) <= SLACK * beside.widest)
                found = patches_joined(found, beside);
        }
    reaches_out[patch_index(place)] = vec2(found.nearest, found.widest);
}
