// A temporal frame's shaded sample. Its texel has its colour, its nearness, and its marks, and one
// of the history has the same form. The words are inverted, so that one word clears a texel to
// nothing.
#include "flight_layout.h"
#include "shade/shading.glsl"

layout(std140) uniform history_block { HistoryBlock history; };
uniform usamplerBuffer displacements;

const float COLOR_STEPS = 65535.;
const uint FRAMES_MASK = 255u; // in the history, the low bits of the nearness count frames

// All of it is premultiplied by the colour's alpha, so it can be mixed.
struct Paint {
    vec4 color;     // after the tone curve, in COLOR_STEPS
    vec3 light;     // before it; only for the float channels, which have a texel of their own
    float nearness; // one over the depth
};

const Paint NO_PAINT = Paint(vec4(0), vec3(0), 0.);

Paint add_paint(Paint sum, Paint paint, float weight) {
    return Paint(sum.color + weight * paint.color, sum.light + weight * paint.light,
                 sum.nearness + weight * paint.nearness);
}

Paint mix_paint(Paint a, Paint b, float share) {
    return add_paint(add_paint(NO_PAINT, a, 1. - share), b, share);
}

// What helps to tell whether two samples show the same thing.
struct PixelMarks {
    uint id;       // a few bits of it; 0 for none, or where several solids meet
    bool moves;    // in the scene
    bool dithered; // it is translucent
    vec2 velocity; // in pixels a frame, without the camera's
    float key_light;
};

// Velocities are kept as square roots, since a slow one needs the finer steps.
const float VELOCITY_STEPS = 8.;
const uint MARK_MOVES = 1u << 18, MARK_DITHERED = 1u << 19;
const int ID_SHIFT = 20;

uint pack_marks(PixelMarks marks) {
    vec2 roots = MOVING != 0 ? sign(marks.velocity) * sqrt(abs(marks.velocity)) : vec2(0);
    ivec3 steps = ivec3(clamp(roots * VELOCITY_STEPS, -63., 63.) + 64.5,
                        clamp(marks.key_light, 0., 1.) * 15. + .5);
    return marks.id << ID_SHIFT | (marks.moves ? MARK_MOVES : 0u) |
           (marks.dithered ? MARK_DITHERED : 0u) |
           uint(steps.z << 14 | (steps.y ^ 64) << 7 | steps.x ^ 64);
}

PixelMarks unpack_marks(uint word) {
    ivec3 steps = ivec3(word) >> ivec3(0, 7, 14) & ivec3(127, 127, 15);
    vec2 roots = vec2((steps.xy ^ 64) - 64) / VELOCITY_STEPS;
    return PixelMarks(word >> ID_SHIFT, (word & MARK_MOVES) != 0u, (word & MARK_DITHERED) != 0u,
                      roots * abs(roots), float(steps.z) / 15.);
}

// Those of the middle one of some texels, but with what any of them has, and with an id only if all
// have that. The last two are their words, joined by & and by |.
PixelMarks marks_of_group(uint middle, uint in_all, uint in_any) {
    PixelMarks marks = unpack_marks(middle | in_any & (MARK_MOVES | MARK_DITHERED));
    marks.id = (in_all ^ in_any) >> ID_SHIFT == 0u ? marks.id : 0u;
    return marks;
}

struct Texel {
    Paint paint;
    uint frames, marks;
};

Texel fetch_texel(usamplerBuffer picture, usamplerBuffer light, int index) {
    uvec4 words = ~texelFetch(picture, index);
    vec4 color = vec4(ivec4(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu, words.y >> 16));
    vec3 linear = FLOAT_OUTPUT != 0 ? uintBitsToFloat(~texelFetch(light, index).xyz) : vec3(0);
    return Texel(Paint(color, linear, uintBitsToFloat(words.z & ~FRAMES_MASK)),
                 words.z & FRAMES_MASK, words.w);
}

uvec4 picture_words(Texel texel) {
    uvec4 steps = uvec4(ivec4(clamp(texel.paint.color + .5, 0., COLOR_STEPS)));
    uint nearness = floatBitsToUint(texel.paint.nearness) & ~FRAMES_MASK;
    return ~uvec4(steps.xz | steps.yw << 16, nearness | texel.frames, texel.marks);
}

uvec4 light_words(Texel texel) {
    return ~floatBitsToUint(texel.paint.light.xyzz);
}

// Since the frame before, over the distance.
vec3 displacement_of(ivec2 pixel) {
#if MOVING
    uvec3 words = texelFetch(displacements, pixel_index(pixel)).xyz;
    return depth_is_surface(depth_at(pixel)) ? uintBitsToFloat(words) : vec3(0);
#else
    return vec3(0);
#endif
}
