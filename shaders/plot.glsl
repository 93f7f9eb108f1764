// Draws one sample. OpenGL 4.3 has no 64-bit atomics, so the depth is settled here, and what led at
// the time is listed for resolve.comp to find the owner.

layout(std430) buffer depth_block { uint depth_out[]; };
layout(std430) buffer fragments_block { uint fragments_out[]; };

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

// False if the list of fragments is full.
bool plot(ivec2 pixel, uint key, uint source, bool is_cell) {
    uint at = 0u;
    if (key != NONE) {
        uint index = uint(pixel_index(pixel)), held = atomicMin(depth_out[index], key);
        if (key <= held) {
            at = append(LIST_FRAGMENTS);
            uint word = FRAGMENT_WORDS * min(at, view.fragment_capacity); // the entry past the end takes the rest
            fragments_out[word] = index | (is_cell ? FRAGMENT_CELL : 0u);
            fragments_out[word + 1u] = key;
            fragments_out[word + 2u] = source;
        }
    }
    return at < view.fragment_capacity;
}
