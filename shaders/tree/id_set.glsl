// The carried nodes that no parent knows of, by their ids: a hash table of pairs of an id and
// an index, at most half full. An index of NONE marks an empty place.

uniform usamplerBuffer id_set; // two places a texel

const uint ID_SHARED = NONE - 1u; // by several nodes

// Only as many places are used as the nodes need, so that they stay in the cache.
uint id_places_for(uint nodes) {
    int octave = (floatBitsToInt(float(int(nodes | FEWEST_ID_PLACES / 4u))) >> 23) - 127;
    return min(4u << octave, tree.id_places);
}

uint id_place_mask() {
    return id_places_for(lists[LIST_LAST_NODES].size) - 1u;
}

// The index of the node with an id, ID_SHARED or NONE.
uint id_set_find(uint id) {
    uint mask = id_place_mask() >> 1, texel = id >> 1 & mask, found = NONE;
    do {
        uvec4 held = texelFetch(id_set, int(texel));
        for (int i = 0; i < 4; i += 2)
            if (held[i] == id && held[i + 1] != NONE)
                found = found == NONE ? held[i + 1] : ID_SHARED;
        if (held.w == NONE)
            return found;
        texel = texel + 1u & mask;
    } while (true);
}
