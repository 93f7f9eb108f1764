// Finds the nearest and the widest blur in each patch.
#include "defocus/defocus.glsl"

uniform samplerBuffer spots;
layout(std430) buffer patches_block { vec2 patches_out[]; };

void main() {
    ivec2 place;
    if (!take_patch(place))
        return;
    ivec2 corner = (place << PATCH_SHIFT) - defocus.patch_lead;
    Patch found = EMPTY_PATCH;
    for (int i = 0; i < 1 << 2 * PATCH_SHIFT; i++) {
        ivec2 pixel = corner + (ivec2(i, i >> PATCH_SHIFT) & (1 << PATCH_SHIFT) - 1);
        Spot spot = spot_of(texelFetch(spots, pixel_index(clamp(pixel, ivec2(0), view.size - 1))));
        if (spot.surface)
            found = patches_joined(found, Patch(spot.blur, abs(spot.blur)));
    }
    patches_out[patch_index(place)] = vec2(found.nearest, found.widest);
}
