// Draws one sample. OpenGL 4.3 has no 64-bit atomics, so the depth is settled here, and what led at
// the time is listed for resolve.comp to find the owner.
#include "debts.glsl"

layout(r32ui) coherent uniform uimageBuffer depth_image;
layout(r32ui) writeonly uniform uimageBuffer fragments_image;

// What a sample must lie beyond.
uint depth_floor(ivec2 pixel) {
#if PEEL
    return max(texelFetch(peeled, pixel_index(pixel)).x, view.near_clip);
#else
    return 0u;
#endif
}

uint key_of_hit(float span, uint offset, uint floor_key) {
    uint key = depth_key(span, offset);
#if PEEL
    return span > 0. && key > floor_key ? key : NONE;
#else
    return span > 0. ? key : NONE;
#endif
}

void plot(ivec2 pixel, uint key, uint source, bool is_cell) {
    if (key != NONE) {
        int index = pixel_index(pixel);
        if (key <= imageAtomicMin(depth_image, index, key)) {
            uint at = append(LIST_FRAGMENTS);
            int word = FRAGMENT_WORDS * int(min(at, view.fragment_capacity)); // a spare takes the rest
            imageStore(fragments_image, word, uvec4(uint(index) | (is_cell ? FRAGMENT_CELL : 0u)));
            imageStore(fragments_image, word + 1, uvec4(key));
            imageStore(fragments_image, word + 2, uvec4(source));
        }
    }
}

// Children that may have found the list full are drawn again, when far fewer of their samples lead.
void confirm_plots(int parent, uint children) {
#if SETTLE
    if (counts[LIST_FRAGMENTS] > view.fragment_capacity)
        put_off(parent, children);
#endif
}
