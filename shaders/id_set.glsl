// The ids of the stored nodes: a hash set with buckets of four, at most half full.

uniform usamplerBuffer id_set;

// NONE marks an empty place, so the one node in 2^32 with that id stands under another.
uint id_set_key(uint id) {
    return min(id, NONE - 1u);
}

uint id_set_bucket(uint id) {
    return id & (tree.id_set_buckets - 1u);
}

// The place of an id in the set, or -1.
int id_set_find(uint id) {
    uint bucket = id_set_bucket(id);
    for (;; bucket = id_set_bucket(bucket + 1u)) {
        uvec4 held = texelFetch(id_set, int(bucket));
        bvec4 same = equal(held, uvec4(id_set_key(id)));
        int place = 4 * int(bucket) + (same.x ? 0 : same.y ? 1 : same.z ? 2 : 3);
        if (any(same))
            return place;
        if (held.w == NONE)
            return -1;
    }
}
