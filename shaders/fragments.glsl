// Reads the list that plot.glsl writes.

uniform usamplerBuffer fragments;

struct Fragment {
    int pixel;
    uint key;
    uvec2 child; // for child_make(); any cell of a solid has the solid's shape and colour
};

// This invocation's fragment; false if it has none, or if a nearer one came after it.
bool take_nearest(out Fragment fragment) {
    int item;
    if (!take(LIST_FRAGMENTS, item))
        return false;
    int at = FRAGMENT_WORDS * item;
    uint word = texelFetch(fragments, at).x;
    fragment = Fragment(int(word & ~FRAGMENT_CELL), texelFetch(fragments, at + 1).x,
                        uvec2(texelFetch(fragments, at + 2).x, word & FRAGMENT_CELL));
    return texelFetch(depth, fragment.pixel).x == fragment.key;
}
