// Reads the list of fragments that raster.glsl writes.

uniform usamplerBuffer fragments;

struct Fragment {
    int pixel;
    uint key;
    uvec2 child; // for child_make(); any cell of a solid has the solid's shape and colour
    bool tie;    // another was as near before it
};

Fragment fragment_fetch(int item) {
    uvec4 words = texelFetch(fragments, item);
    uvec2 child = uvec2(words.z, words.w & FRAGMENT_CELL);
    return Fragment(int(words.x), words.y, child, (words.w & FRAGMENT_TIE) != 0u);
}

// This invocation's fragment; false if it has none, or if a nearer one came after it.
bool take_nearest(out Fragment fragment) {
    int item;
    if (!take(LIST_FRAGMENTS, item))
        return false;
    fragment = fragment_fetch(item);
    return fragment.key != NONE && texelFetch(depth, fragment.pixel).x == fragment.key;
}
