// Runs the first args.x motions at the time args.y, in the steps that gpu_motion.c lowers them to.
// Writes the matrices of their calls, and their tints.
#include "lib/pass.glsl"

#include "core/grammar/expression/operations.h"
#include "core/grammar/operator.h"
#include "core/scene/table/motion.h"
#include "lib/operators.glsl"

uniform usamplerBuffer motions;
uniform usamplerBuffer steps;
uniform usamplerBuffer fixed_matrices;
uniform usamplerBuffer call_colors;
layout(std430) buffer calls_block { uvec4 calls_out[]; };
layout(std430) buffer tints_block { TintRecord tints_out[]; };

const ivec3 MASKS = ivec3(MOTION_OPS_0, MOTION_OPS_1, MOTION_OPS_2);
#define USES(op) ((MASKS[op / STEP_MASK_BITS] >> op % STEP_MASK_BITS & 1) != 0)
#define IS(op) (USES(op) && code == op)
#define MOVES_COLOR (MOTION_OPS_0 % (1 << OP_KINDS) >= 1 << OP_HUE)

// The top is first. Entries shift, because an array with a variable index is slow.
float stack[MOTION_STACK];

void push(float value) {
    for (int i = MOTION_STACK - 1; i > 0; i--)
        stack[i] = stack[i - 1];
    stack[0] = value;
}

float pop() {
    float top = stack[0];
    for (int i = 1; i < MOTION_STACK; i++)
        stack[i - 1] = stack[i];
    return top;
}

vec3 pop_vector() {
    float z = pop();
    float y = pop();
    return vec3(pop(), y, z);
}

#define CASE(name, spelling, count, precedence, traits) \
    if (IS(row)) { \
        float x = stack[min(count, MOTION_STACK) - 1], y = stack[max(count - 2, 0)], z = stack[0]; \
        result = FLOAT_##name; \
        arity = count; \
    } \
    row++;

// Leaves `result` and `arity` alone unless the step is an operation.
void calculate(int code, inout float result, inout int arity) {
    int row = STEP_OPERATION;
    EXPR_OPERATIONS(CASE)
}

mat3 rotation(vec3 axis, float angle) {
    vec2 turn = cos_sin(angle);
    mat3 across = mat3(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
    return mat3(turn.x) + turn.y * across + (1. - turn.x) * outerProduct(axis, axis);
}

Affine transform(int code, int index, float x) {
    vec3 axis = vec3(equal(ivec3(index), ivec3(0, 1, 2)));
    if (IS(OP_ROTATE))
        return about_centre(rotation(axis, x));
    if (IS(OP_SCALE)) {
        vec3 scale = mix(vec3(1), vec3(x), notEqual(index & ivec3(1, 2, 4), ivec3(0)));
        return about_centre(mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z));
    }
    if (IS(OP_MATRIX)) {
        vec3 third = pop_vector();
        vec3 second = pop_vector();
        return about_centre(transpose(mat3(pop_vector(), second, third)));
    }
    if (IS(OP_REFLECT))
        return reflection(pop_vector());
    if (IS(MOTION_MATRIX))
        return affine_fetch(fixed_matrices, 3 * index);
    return Affine(mat3(1), IS(OP_MOVE) ? axis * x : vec3(0));
}

void recolor(inout TintRecord tint, int code, vec3 target, float x, float count) {
    if (IS(OP_HUE)) {
        tint.scale.w += tint.offset.w != 0. ? count * x : 0.;
        tint.low.w += tint.offset.w == 0. ? count * x : 0.;
    }
    bvec3 gains = bvec3(IS(OP_SATURATION), IS(OP_BRIGHTNESS), IS(OP_ALPHA));
    if (gains.x || gains.y || gains.z) {
        vec3 gain = mix(vec3(1), vec3(power(x, count)), gains);
        tint.scale.xyz *= gain;
        tint.offset.xyz *= gain;
    }
    if (IS(OP_BLEND)) {
        float kept = power(1. + x, -count);
        tint.offset.w *= kept;
        tint.scale.xy *= kept;
        tint.low.w = mix(target.x, tint.low.w, kept);
        tint.offset.xy = mix(target.yz, tint.offset.xy, kept);
        tint.low.xy = mix(target.yz, tint.low.xy, kept);
        tint.high.xy = mix(target.yz, tint.high.xy, kept);
    }
}

void main() {
    if (invocation() >= args.x)
        return;
    int at = int(invocation()) * MOTION_TEXELS;
    uvec4 head = texelFetch(motions, at + 6), repetitions = texelFetch(motions, at + 7);
    vec4 rand = uintBitsToFloat(texelFetch(motions, at + 8));
    vec4 spot = uintBitsToFloat(texelFetch(motions, at + 9));
    Affine matrix = affine_fetch(motions, at), saved = IDENTITY;
    TintRecord tint = tints_out[head.w == NONE ? 0u : head.w];
    uint count = 1u;
    for (int i = 0; i < MOTION_STACK; i++)
        stack[i] = 0.;

    for (uint next = head.y; next < head.z; next++) {
        uvec4 step_words = texelFetch(steps, int(next));
        int code = int(step_words.x) & (1 << STEP_INDEX_SHIFT) - 1;
        int index = int(step_words.x >> STEP_INDEX_SHIFT);
        vec3 terms = uintBitsToFloat(step_words.yzw);
        bvec4 chosen = equal(ivec4(index & 3), ivec4(0, 1, 2, 3));
        float y = stack[0], result = dot(index < 4 ? rand : spot, vec4(chosen));
        int arity = 0;
        calculate(code, result, arity);
        result = terms.x * result + terms.y * uintBitsToFloat(args.y) + terms.z;
        if (MOTION_STACK > 2 && arity == 3)
            pop();
        if (arity >= 2 || (code < OP_KINDS && !IS(OP_MATRIX) && !IS(OP_REFLECT)))
            pop();
        if (code == STEP_PUSH)
            push(result);
        else if (code > STEP_PUSH)
            stack[0] = result;
        recolor(tint, code, terms, y, float(count));
        matrix = affine_compose(matrix, transform(code, index, y));
        if (IS(MOTION_BEGIN)) {
            saved = matrix;
            matrix = IDENTITY;
            count = chosen.x   ? repetitions.x
                    : chosen.y ? repetitions.y
                    : chosen.z ? repetitions.z
                               : repetitions.w;
        }
        if (IS(MOTION_REPEAT)) {
            matrix = affine_compose(saved, repeated(matrix, count));
            count = 1u;
        }
    }

    matrix = affine_compose(matrix, affine_fetch(motions, at + 3));
    for (int i = 0; i < 3; i++)
        calls_out[int(head.x) * CALL_TEXELS + i] = affine_texel(matrix, i);
    if (MOVES_COLOR && head.w != NONE)
        tints_out[texelFetch(call_colors, int(head.x)).x] = tint;
}
