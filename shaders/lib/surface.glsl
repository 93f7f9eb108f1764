// A pixel's surface: a word of sRGB colour, and a word with the normal folded onto a square and
// the solid's rank. With MATERIALS, the material takes the place of the colour's alpha.

const uint SURFACE_DITHERED = 128u; // above the rank: it is translucent, and was met by chance
const float NORMAL_STEPS = 4094.; // even, so that the axes are exact

// As packUnorm4x8(), which costs ten times as much on llvmpipe.
uint pack_color(vec4 color) {
    ivec4 bytes = ivec4(clamp(color, 0., 1.) * 255. + .5) << ivec4(0, 8, 16, 24);
    return uint(bytes.r | bytes.g | bytes.b | bytes.a);
}

vec4 unpack_color(uint word) {
    return vec4(ivec4(word) >> ivec4(0, 8, 16, 24) & 255) * (1. / 255.);
}

uint surface_material(uvec2 surface) {
    return surface.x >> 24;
}

vec2 fold_lower_half(vec2 square) {
    return (1. - abs(square.yx)) * mix(vec2(1), vec2(-1), lessThan(square, vec2(0)));
}

uint surface_pack_normal(vec3 normal, uint rank) {
    vec2 square = normal.xy / abs_sum(normal);
    square = normal.z > 0. ? fold_lower_half(square) : square;
    ivec2 steps = ivec2(clamp(square * .5 + .5, 0., 1.) * NORMAL_STEPS + .5);
    return uint(steps.x) << 20 | uint(steps.y) << 8 | rank;
}

vec3 surface_normal(uint word) {
    vec2 square = vec2(ivec2(word >> 20, word >> 8 & 4095u)) * (2. / NORMAL_STEPS) - 1.;
    float z = abs(square.x) + abs(square.y) - 1.;
    return normalize(vec3(z > 0. ? fold_lower_half(square) : square, z));
}

// The depth without the push that settled ties.
uint surface_true_depth(uint key, uint word) {
    return key - (word & RANK_MASK);
}
