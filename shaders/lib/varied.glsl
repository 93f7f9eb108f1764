// Calls that vary: each node works them out with the `rand` of its own seed, and its position.
//
// core/visibility/table/varied_code.c writes a program for each of their statements, as the macros
// VARIED_MATRICES and VARIED_COLORS, and a call's flags name its program. All that is alike in
// all nodes is a term, which the CPU works out for each frame.

// What a call needs of the node that makes it.
struct Caller {
    Affine matrix;
    int exponent;
    uint seed;
    uvec2 color;
};

// Where the terms of this frame start, and those of the frame before.
const int TERMS_NOW = 0, TERMS_EARLIER = VARIED_PROGRAMS * VARIED_TERMS;

#if VARIED_TERMS
#include "core/grammar/expression/operations.h"
#include "lib/operators.glsl"

uniform samplerBuffer terms; // VARIED_TERMS texels for each program
uniform usamplerBuffer varied_calls; // one for each call

// Results are precise, as in affine_compose().
#define OPERATION(name, spelling, count, precedence, traits) \
    float do_##name(float x, float y, float z) { \
        precise float result = FLOAT_##name; \
        return result; \
    }
EXPR_OPERATIONS(OPERATION)

// All programs so share their fetches, and those that differ only in numbers share their code.
void fetch_terms(uint program, int first_term, out vec4 own[VARIED_TERMS]) {
    for (int i = 0; i < VARIED_TERMS; i++)
        own[i] = texelFetch(terms, first_term + max(int(program) - 1, 0) * VARIED_TERMS + i);
}

#define TERM(index) own[(index) / 4][(index) % 4]
#define VECTOR_TERM(index) own[(index) / 4]
#define MATRIX_TERM(index) \
    affine_unpack(VECTOR_TERM(index), VECTOR_TERM(index + 4), VECTOR_TERM(index + 8))

Affine moved(Affine matrix, int axis, float by) {
    precise vec3 centre = matrix.centre + by * matrix.axes[axis];
    return Affine(matrix.axes, centre);
}

Affine with_axes(Affine matrix, mat3 axes) {
    mat3 lost = matrix.axes - axes;
    precise vec3 centre = matrix.centre + .5 * (lost[0] + lost[1] + lost[2]);
    return Affine(axes, centre);
}

Affine turned(Affine matrix, int axis, float degrees) {
    precise float turns = degrees * (1. / 360.);
    vec2 turn = fine_circle(2. * PI * (turns - round(turns)));
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    precise mat3 axes = matrix.axes;
    axes[u] = turn.x * matrix.axes[u] + turn.y * matrix.axes[v];
    axes[v] = turn.x * matrix.axes[v] - turn.y * matrix.axes[u];
    return with_axes(matrix, axes);
}

Affine scaled(Affine matrix, float by) {
    return with_axes(matrix, matrix.axes * by);
}

// A flat call gets a little thickness, as from shape_thicken().
Affine scaled(Affine matrix, vec3 by) {
    by = mix(by, vec3(1e-6 * largest(abs(by))), equal(by, vec3(0)));
    mat3 m = matrix.axes;
    return with_axes(matrix, mat3(m[0] * by.x, m[1] * by.y, m[2] * by.z));
}

// The colours below are those of core/grammar/color.h, with their hues in degrees.

float wrapped(float hue) {
    return hue >= 0. && hue <= 360. ? hue : modulo(hue, 360.);
}

vec4 combined(vec4 first, vec4 second) {
    return vec4(first.x + second.x, first.yzw * second.yzw);
}

vec4 changed(vec4 color, vec4 by, uint times) {
    color = clamp(combined(color, by), vec4(-1e30, 0, 0, 0), vec4(1e30, 1, 1, 1));
    float more = float(times - 1u);
    vec3 gain = max(by.yzw, 0.);
    gain = min(vec3(power(gain.x, more), power(gain.y, more), power(gain.z, more)), 1e30);
    return vec4(wrapped(color.x + more * by.x), min(color.yzw * gain, 1.));
}

vec4 latest_blend(vec4 earlier, vec4 color, float strength) {
    return strength == 0. ? earlier : vec4(color.xyz, strength);
}

// The last of `blend` is its strength.
vec4 blended(vec4 color, vec4 blend) {
    vec3 mixed = (color.xyz + blend.w * blend.xyz) / (1. + blend.w);
    return blend.w == 0. ? color : vec4(wrapped(mixed.x), clamp(mixed.yz, 0., 1.), color.w);
}

vec4 changed_and_blended(vec4 color, vec4 by, vec4 blend, uint times) {
    for (uint i = 0u; i < times; i++)
        color = blended(changed(color, by, 1u), blend);
    return color;
}

// A pool holds a grey's hue as 359, but in the brace that draws it, it is still -1.
vec4 drawn_color(uint call, uint seed) {
    uvec2 own = texelFetch(varied_calls, int(call) * VARIED_TEXELS + 3).xy;
    vec4 entry = texelFetch(pool, int(own.y) + (own.x == NONE ? lineage_pool_index(seed) : int(own.x)));
    return vec4(entry.y == 0. ? -1. : 360. * entry.x, entry.yzw);
}

// As color_to_hsva() in core/scene/table/tint.c, for a colour that `color` may leave out of range.
vec4 as_drawn(vec4 color) {
    vec3 rgb = clamp(color_to_rgba(vec4(color.x / 360., color.yzw)).rgb, 0., 1.);
    float high = largest(rgb), range = high - smallest(rgb);
    vec3 sixths = vec3(0, 2, 4) + (rgb.gbr - rgb.brg) / max(range, TINY);
    float hue = 60. * (high == rgb.r ? sixths.x : high == rgb.g ? sixths.y : sixths.z);
    return color.yz == clamp(color.yz, 0., 1.) ? color
                                               : vec4(hue, range / max(high, TINY), high, color.w);
}

// px, py, pz and level, as view_position() in core/view/zoom/position.h has them.
vec4 spot_of(uint call, Caller caller) {
    vec4 own = uintBitsToFloat(texelFetch(varied_calls, int(call) * VARIED_TEXELS + 4));
#if VARIED_POSITIONS
    mat3 to_world = mat3(tree.to_world[0].xyz, tree.to_world[1].xyz, tree.to_world[2].xyz);
    precise vec3 way = to_world * (caller.matrix.axes * own.xyz + caller.matrix.centre) *
                       power_of_two(clamp(caller.exponent + tree.world_exponent, -100, 100));
    Affine own_world = affine_fetch(varied_calls, int(call) * VARIED_TEXELS + 5);
    precise vec3 eye = own_world.axes * tree.eye[0].xyz;
    way = own_world.axes * (tree.eye[1].xyz + way);
    precise vec3 position = (eye + own_world.centre) + way;
    float slack = uintBitsToFloat(texelFetch(varied_calls, int(call) * VARIED_TEXELS + 3).w);
    float error = max(largest(abs(way)) / 262144., slack * largest(abs(eye)) + 1e-30);
    float grid = intBitsToFloat(floatBitsToInt(error) & 0x7f800000);
    own.xyz = slack > 0. ? grid * round(position / grid) : position;
#endif
    return own;
}

// `start` is the matrix of the call's record.
Affine vary_matrix(Affine start, uint call, Caller caller, int first_term) {
    uvec4 head = texelFetch(calls, int(call) * CALL_TEXELS + 3);
    uint program = head.x >> FLAG_PROGRAM_SHIFT;
    if (program == 0u)
        return start;
    vec4 rand = lineage_rand(lineage_follow(caller.seed, head)), spot = spot_of(call, caller);
    uint n = texelFetch(varied_calls, int(call) * VARIED_TEXELS + 3).z;
    Affine matrix = start, once;
    vec4 by, blend, own[VARIED_TERMS];
    fetch_terms(program, first_term, own);
    VARIED_MATRICES
    return affine_compose(matrix, affine_fetch(varied_calls, int(call) * VARIED_TEXELS));
}

// `typical` is what the call's tint gives.
uvec2 vary_color(uvec2 typical, uint call, Caller caller, uint callee_seed) {
    uvec4 head = texelFetch(calls, int(call) * CALL_TEXELS + 3);
    uint program = head.x >> FLAG_PROGRAM_SHIFT;
    uint n = texelFetch(varied_calls, int(call) * VARIED_TEXELS + 3).z;
    vec4 rand = lineage_rand(callee_seed), spot = spot_of(call, caller);
    vec4 color = color_unpack(caller.color) * vec4(360, 1, 1, 1), by, blend, own[VARIED_TERMS];
    fetch_terms(program, TERMS_NOW, own);
    bool varies = false;
    VARIED_COLORS
    return varies ? color_pack(vec4(fract(color.x / 360.), color.yzw)) : typical;
}
#else
Affine vary_matrix(Affine start, uint call, Caller caller, int first_term) {
    return start;
}

uvec2 vary_color(uvec2 typical, uint call, Caller caller, uint callee_seed) {
    return typical;
}
#endif
