// Which visible children are stored when not all can be. Their order does not matter.
//
// They collide at their places in the picture, and the nearest is always admitted: it may well hide
// the rest before those are opened. Of the others, whole classes are admitted while the frame's
// budget lasts.
#include "tree/footprint.glsl"

// A sprout's entry has its class under the parent's index.
const int CLASS_BITS = 6;
const uint RIM_CLASS = 16u;
const uint LATE_CLASS = 22u; // from this on, they wait until the nearer ones have been drawn
const uint MOST_LINKS = 8u;

// The farther a parent lies behind what is drawn at four random pixels, the later its class. It
// then probably shows only through gaps, which the children of nearer nodes are about to close.
uint sprout_class(Node parent, Footprint print, bool blind) {
    uint hash = hash_mix(parent.id + tree.clock * 0x9e3779b9u), nearest = NONE;
    vec4 x = noise_from(hash), y = noise_from(hash_mix(hash));
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = print.in_view ? rect_sample(print.rect, vec2(x[i], y[i])) : ivec2(0);
        nearest = min(nearest, texelFetch(pyramid, pixel_index(pixel)).x);
    }
    // Cells are few, and each that waits leaves a large gap.
    nearest = blind || print.solid ? NONE : nearest;
    float drawn = depth_span(nearest, parent.exponent, 40);
    float sizes_behind = max(print.near - drawn, 0.) / max(print.far - print.near, TINY);
    float lateness = 6. * log2(1. + 4. * sizes_behind) + 4. * log2(max(print.near / drawn, 1.));
    lateness = print.in_view ? lateness : float(RIM_CLASS);
    return uint(int(min(lateness, float(SPROUT_CLASSES - 8u)))) + (hash >> 5 & 7u);
}

// About the children that it will make. A large node will need many more below it.
uint sprout_cost(Node node, Footprint print) {
    const int PIXELS_SHIFT = 9, MOST = 64;
    uint calls = max(body_count(node.body), 8u);
    uint by_area = uint(clamp(rect_area(print.rect) >> PIXELS_SHIFT, 1, MOST));
    return calls * (is_twig(node, print) ? calls / 2u : by_area);
}

// If so the tree can take its time.
bool rays_do_well() {
    return counts[COUNT_RESTING_UNTIL] == 0u;
}

// What the sprouts of a class ask for: nodes, and the children that those will make.
uvec2 demand_of(uint rank) {
    return uvec2(counts[COUNT_DEMANDS + 2u * rank], counts[COUNT_DEMANDS + 2u * rank + 1u]);
}

// For the last invocation of a round's culling. It also empties the classes for the next round.
void admit_sprouts(uint round) {
    uvec2 spent = uvec2(counts[COUNT_SPENT], counts[COUNT_SPENT + 1u]), asked = uvec2(0);
    uint rank = 0u;
    do {
        asked += demand_of(rank);
    } while (++rank < SPROUT_CLASSES);
    bool rays = rays_do_well();
    uvec2 room = uvec2(tree.new_nodes, rays ? tree.growth : tree.growth_without_rays) - spent;
    // After a cut most sprouts lie behind others, and rays will finish the picture for less.
    if (rays && asked.y > room.y)
        room.y = max(tree.growth_after_cut, spent.y) - spent.y;

    uvec2 admitted = uvec2(0), sum = uvec2(0);
    uint classes = rank = 0u;
    do {
        sum += demand_of(rank);
        counts[COUNT_DEMANDS + 2u * rank] = counts[COUNT_DEMANDS + 2u * rank + 1u] = 0u;
        bool fits = all(lessThanEqual(sum, room)) && (round != ROUND_CARRIED || rank < LATE_CLASS);
        classes += uint(fits);
        admitted = fits ? sum : admitted;
    } while (++rank < SPROUT_CLASSES);

    // Half of what is left goes to the links of chains, as if every sprout started one.
    uvec2 shares = (room - admitted) / 2u / max(admitted, 1u);
    uint links = CHAINS != 0 ? min(min(shares.x, shares.y), MOST_LINKS) : 0u;
    spent += admitted + links * admitted;
    counts[COUNT_SPENT] = spent.x;
    counts[COUNT_SPENT + 1u] = spent.y;
    lists[LIST_SPROUTS(round)].classes = classes;
    lists[LIST_SPROUTS(round)].links = links;
}

uint places_in_use() {
    return rays_do_well() ? tree.places_with_rays : tree.places;
}

// A key and a slot. A place is about as wide as the node, and has `ways` slots in each round.
uvec2 place_claim(Node node, Footprint print, uint round, uint places) {
    ivec2 sides = print.rect.high - print.rect.low;
    int level = (floatBitsToInt(float(max(max(sides.x, sides.y), 1))) >> 23) - 127;
    uvec2 place = uvec2(print.rect.low + print.rect.high >> level + 1);
    uint own = hash_mix(node.id + tree.clock * 0x9e3779b9u), way = spread(own, tree.ways);
    uint hash = hash_mix(hash_mix(place.x + (place.y << 16)) + uint(level) + (way << 5));
    uint near = print.near > 0. ? depth_key(print.near, depth_offset(node.exponent)) : 0u;
    return uvec2((print.in_view ? near : NONE - 511u) & ~255u | own & 255u,
                 spread(hash, places) + (max(round, 1u) - 1u) * tree.places);
}

// Two passes may round the same claim differently.
bool wins_place(uint key, uint held) {
    return key <= held || key - 256u == held;
}
