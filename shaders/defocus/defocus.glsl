// What the passes of depth of field share. core/gpu/defocus.h says how they work together.
#include "shade/shading.glsl"

#include "defocus_layout.h"

layout(std140) uniform defocus_block { DefocusBlock defocus; };

// What one transparency layer shows at a pixel.
struct Spot {
    float blur;    // that of the last layer that had the pixel, if this one has not
    float opacity; // 1 for the backdrop; negative if the layer does not have the pixel
    float gain;    // undoes the dimming by the layers before
    bool surface;
};

Spot spot_of(vec4 texel) {
    return Spot(texel.x, texel.y, texel.z, texel.w > 0.);
}

// The surfaces in a patch, or those that can be spread into it.
struct Patch {
    float nearest; // the greatest blur
    float widest;  // the greatest size of one; negative if there is no surface
};

const Patch EMPTY_PATCH = Patch(-1e9, -1.);

Patch patch_of(vec4 texel) {
    return Patch(texel.x, texel.y);
}

Patch patches_joined(Patch a, Patch b) {
    return Patch(max(a.nearest, b.nearest), max(a.widest, b.widest));
}

int patch_index(ivec2 place) {
    return place.y * defocus.patches.x + place.x;
}

// This invocation's patch; false if it has none.
bool take_patch(out ivec2 place) {
    place = place_in_rows(int(invocation()), defocus.patches.x);
    return place.y < defocus.patches.y;
}
