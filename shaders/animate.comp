// Runs the first args.x motions at the time args.y, on the machine of core/scene/motion.h.
// Writes the frames of their calls, and their tints.
#include "pass.glsl"

#include "lib/frame.glsl"

uniform usamplerBuffer motions;
uniform usamplerBuffer steps;
uniform usamplerBuffer fixed_frames;
uniform usamplerBuffer paints;
layout(std430) buffer calls_block { uvec4 calls_out[]; };
layout(std430) buffer tints_block { TintRecord tints_out[]; };

#define USES(op) ((MOTION_OPS >> op & 1) != 0)
#define IS(op) (USES(op) && operation == op)
#define MOVES_COLOR (USES(STEP_HUE) || USES(STEP_GAIN) || USES(STEP_BLEND))

const Frame IDENTITY = Frame(mat3(1), vec3(0));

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

vec2 circle(float angle) {
    return fine_circle(angle - 2. * PI * round(angle / (2. * PI)));
}

// GLSL's pow() is undefined for a base that is not positive.
float power(float base, float exponent) {
    float size = exponent == 0. ? 1. : base == 0. ? 0. : pow(abs(base), exponent);
    return base < 0. && mod(exponent, 2.) == 1. ? -size : size;
}

float calculate(int operation, float x, float y) {
    return IS(STEP_SIN)        ? circle(y).y
           : IS(STEP_ABS)      ? abs(y)
           : IS(STEP_SQRT)     ? sqrt(max(y, 0.))
           : IS(STEP_MULTIPLY) ? x * y
           : IS(STEP_DIVIDE)   ? x / y
           : IS(STEP_POWER)    ? power(x, y)
           : IS(STEP_MIN)      ? min(x, y)
           : IS(STEP_MAX)      ? max(x, y)
                             : x + y;
}

Frame about_centre(mat3 axes) {
    return Frame(axes, .5 - axes * vec3(.5));
}

mat3 rotation(vec3 axis, float angle) {
    vec2 turn = circle(angle);
    mat3 across = mat3(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
    return mat3(turn.x) + turn.y * across + (1. - turn.x) * outerProduct(axis, axis);
}

Frame transform(int operation, int index, float x) {
    vec3 axis = vec3(equal(ivec3(index), ivec3(0, 1, 2)));
    if (IS(STEP_ROTATE))
        return about_centre(rotation(axis, x));
    if (IS(STEP_SCALE)) {
        vec3 scale = mix(vec3(1), vec3(x), notEqual(index & ivec3(1, 2, 4), ivec3(0)));
        return about_centre(mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z));
    }
    if (IS(STEP_MATRIX)) {
        vec3 third = pop_vector();
        vec3 second = pop_vector();
        return about_centre(transpose(mat3(pop_vector(), second, third)));
    }
    if (IS(STEP_REFLECT)) {
        vec3 normal = normalize(pop_vector());
        return Frame(mat3(1) - 2. * outerProduct(normal, normal), vec3(0));
    }
    if (IS(STEP_FRAME))
        return frame_fetch(fixed_frames, 3 * index);
    return Frame(mat3(1), IS(STEP_MOVE) ? axis * x : vec3(0));
}

Frame repeated(Frame step_frame, uint count) {
    Frame product = IDENTITY;
    for (; count != 0u; count >>= 1) {
        if ((count & 1u) != 0u)
            product = frame_compose(product, step_frame);
        step_frame = frame_compose(step_frame, step_frame);
    }
    return product;
}

void recolor(inout TintRecord tint, int operation, int index, vec3 target, float x, float count) {
    if (IS(STEP_HUE)) {
        tint.scale.w += tint.offset.w != 0. ? count * x : 0.;
        tint.low.w += tint.offset.w == 0. ? count * x : 0.;
    }
    if (IS(STEP_GAIN)) {
        vec3 gain = mix(vec3(1), vec3(power(x, count)), equal(ivec3(index), ivec3(0, 1, 2)));
        tint.scale.xyz *= gain;
        tint.offset.xyz *= gain;
    }
    if (IS(STEP_BLEND)) {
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
    Frame frame = frame_fetch(motions, at), saved = IDENTITY;
    TintRecord tint = tints_out[head.w == NONE ? 0u : head.w];
    uint count = 1u;
    for (int i = 0; i < MOTION_STACK; i++)
        stack[i] = 0.;

    for (uint next = head.y; next < head.y + head.z; next++) {
        uvec4 step_words = texelFetch(steps, int(next));
        int operation = int(step_words.x) & (1 << STEP_INDEX_SHIFT) - 1;
        int index = int(step_words.x >> STEP_INDEX_SHIFT);
        vec3 terms = uintBitsToFloat(step_words.yzw);
        bvec4 chosen = equal(ivec4(index), ivec4(0, 1, 2, 3));
        float x = stack[1], y = stack[0];
        if (operation >= STEP_ADD && operation <= STEP_BLEND)
            pop();
        if (operation == STEP_PUSH)
            push(terms.x * uintBitsToFloat(args.y) + terms.y * dot(rand, vec4(chosen)) + terms.z);
        else if (operation <= STEP_MAX)
            stack[0] = terms.x * calculate(operation, x, y) + terms.z;
        recolor(tint, operation, index, terms, y, float(count));
        frame = frame_compose(frame, transform(operation, index, y));
        if (IS(STEP_BEGIN)) {
            saved = frame;
            frame = IDENTITY;
            count = chosen.x   ? repetitions.x
                    : chosen.y ? repetitions.y
                    : chosen.z ? repetitions.z
                               : repetitions.w;
        }
        if (IS(STEP_REPEAT)) {
            frame = frame_compose(saved, repeated(frame, count));
            count = 1u;
        }
    }

    frame = frame_compose(frame, frame_fetch(motions, at + 3));
    for (int i = 0; i < 3; i++)
        calls_out[int(head.x) * CALL_TEXELS + i] = frame_texel(frame, i);
    if (MOVES_COLOR && head.w != NONE)
        tints_out[texelFetch(paints, int(head.x)).x] = tint;
}
