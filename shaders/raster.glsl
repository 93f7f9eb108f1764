// Writes samples to the visibility buffer. OpenGL 4.3 has no 64-bit atomics, so only the depth is
// decided here. Each sample that was nearest at the time is listed as a fragment, and resolve.comp
// finds the final owner. An invocation lists its samples together, since threads that share a
// counter for each one run no faster than one thread.
#include "pending.glsl"

layout(r32ui) coherent uniform uimageBuffer depth_image;
layout(rgba32ui) writeonly uniform uimageBuffer fragments_image;

// A pixel's index under a child's number, and a depth.
uint sample_places[MOST_SAMPLES], sample_keys[MOST_SAMPLES];
uint sample_count = 0u;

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

void raster_add(ivec2 pixel, uint key, uint number) {
    int index = pixel_index(pixel);
    sample_places[sample_count] = uint(index) | number << PIXEL_BITS;
    sample_keys[sample_count] = key;
    sample_count += uint(key != NONE && key <= imageLoad(depth_image, index).x);
}

// The samples' numbers count from the child `source`. False if the list is too full for them.
bool raster_flush(uint source, uint flags) {
    if (sample_count == 0u)
        return true;
    uint at = atomicAdd(counts[LIST_FRAGMENTS], sample_count);
    bool fits = at + sample_count <= view.fragment_capacity;
    do {
        uint place = sample_places[--sample_count], key = fits ? sample_keys[sample_count] : NONE;
        int index = int(place & (1u << PIXEL_BITS) - 1u);
        bool tie = imageAtomicMin(depth_image, index, key) == key && fits;
        imageStore(
            fragments_image, int(min(at + sample_count, view.fragment_capacity)), // a spare
            uvec4(index, key, source + (place >> PIXEL_BITS), flags | (tie ? FRAGMENT_TIE : 0u)));
    } while (sample_count != 0u);
    return fits;
}
