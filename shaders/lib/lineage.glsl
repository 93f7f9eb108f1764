// The hashes of core/scene/table/lineage.h, and noise made from them.

uint hash_mix(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

uint lineage_seed(uint caller_seed, uint ordinal) {
    return hash_mix(caller_seed + (ordinal + 1u) * 0x9e3779b9u);
}

// `head` is the last texel of a CallRecord.
uint lineage_follow(uint caller_seed, uvec4 head) {
    uint sum = ((head.w & SEED_FORGETS) != 0u ? 0u : caller_seed) + head.z;
    return (head.w & SEED_PASSES) != 0u ? sum : hash_mix(sum);
}

uint lineage_id(uint caller_id, uint call) {
    return hash_mix(caller_id + (call + 1u) * 0x85ebca6bu);
}

// Undoes lineage_id(), so a node's id is a link to its parent that no move can break.
uint lineage_caller_id(uint id, uint call) {
    uint x = (id ^ id >> 16) * 0x43021123u;
    x = (x ^ x >> 15 ^ x >> 30) * 0x1d69e2a5u;
    return (x ^ x >> 16) - (call + 1u) * 0x85ebca6bu;
}

uint lineage_draw(uint seed) {
    return hash_mix(seed ^ 0x68e31da4u);
}

int lineage_pool_index(uint seed) {
    return int(hash_mix(seed ^ 0xb5297a4du) & 1023u);
}

// rand to rand4, as seed_input() in core/scene/call/site.c has them.
vec4 lineage_rand(uint seed) {
    vec4 rand;
    for (int i = 0; i < 4; i++)
        rand[i] = float(max(int(hash_mix(seed + uint(i + 1) * 0x632be5abu) >> 8), 1));
    return rand / 16777216.;
}

// Four numbers between 0 and 1.
vec4 noise_from(uint hash) {
    return (vec4(ivec4(uvec4(hash) >> uvec4(0, 8, 16, 24) & 255u)) + .5) / 256.;
}

// An even spread of 24 bits of a hash over `count` places.
uint spread(uint hash, uint count) {
    return min(uint(int(float(int(hash >> 8)) * (float(count) / 16777216.))), count - 1u);
}
