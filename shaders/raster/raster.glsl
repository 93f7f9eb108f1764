// Writes samples to the visibility buffer: the least depth, and the child that owns it.
//
// OpenGL 4.3 has no 64-bit atomics to keep the two together. So whoever lowers a depth then swaps
// itself in as the owner, and tries again for as long as that depth is still its own. Nobody waits,
// and the nearest sample is the last to succeed.
//
// Each access is made only on the result of the one before, which keeps them in order. A memory
// barrier would do that too, but lavapipe 22.3 takes any barrier for a meeting of the work group.
#include "lib/lists.glsl"

layout(r32ui) coherent uniform uimageBuffer depth_image;
layout(r32ui) coherent uniform uimageBuffer owners_image;
layout(rgba32ui) writeonly uniform uimageBuffer ties_image;

struct Sample {
    int pixel;
    uint key, owner;
};

// What a sample must lie beyond.
uint depth_floor(ivec2 pixel) {
#if PEEL
    return max(texelFetch(peeled, pixel_index(pixel)).x, view.near_clip);
#else
    return view.near_clip;
#endif
}

uint key_of_hit(float span, uint offset, uint floor_key) {
    uint key = depth_key(span, offset);
    return span > 0. && key > floor_key ? key : NONE;
}

// True for a tie: the pixel has this very depth already.
bool raster(Sample own) {
    // The look before the atomic only saves time. On a wide GPU it is often out of date.
    if (own.key == NONE || STALE_DEPTH == 0 && own.key > imageLoad(depth_image, own.pixel).x)
        return false;
    uint found = imageLoad(owners_image, own.pixel).x, expected;
    // This puts the load before the atomic. It loses nothing, since owners are forgotten before any
    // node's index is used again.
    if (found == own.owner)
        return false;
    bool again = false;
    do {
        expected = found;
        uint before = imageAtomicMin(depth_image, own.pixel, own.key);
        if (before == own.key && !again)
            return true;
        if (before >= own.key)
            found = imageAtomicCompSwap(owners_image, own.pixel, expected, own.owner);
        again = true;
    } while (found != expected);
    return false;
}

// For break_ties.comp.
void list_tie(Sample own) {
    uint at = atomicAdd(lists[LIST_TIES].size, 1u);
    if (at >= view.tie_capacity)
        return;
    if (at % GROUP_SIZE == 0u)
        size_dispatch(LIST_TIES, at + 1u);
    imageStore(ties_image, int(at), uvec4(own.pixel, own.key, own.owner, 0));
}

// Where a loop over pixels has stopped. It does so to list a tie, since llvmpipe would pay for
// that at every pixel.
struct Stop {
    Sample tie; // or one with no key, at the end
    uvec4 open; // the pixels that are left
};

const Stop THE_END = Stop(Sample(0, NONE, 0u), uvec4(0));
