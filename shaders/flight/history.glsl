// The picture that the frames before have left.
#include "flight/sample.glsl"

uniform usamplerBuffer last_picture, last_light;

const float STEPS_A_FRAME = 4.;
const float SHARPNESS = .42; // a parabola has a half, with which noise builds up
const float FAINTEST_COVER = COLOR_STEPS / 512.;

struct Memory {
    Paint paint;
    float frames;
    PixelMarks marks;
};

float mean_nearness(Paint paint) {
    return paint.nearness * COLOR_STEPS / max(paint.color.a, 1.);
}

Texel last_texel(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), history.last_size - 1);
    return fetch_texel(last_picture, last_light, pixel.y * history.last_stride + pixel.x);
}

// At a position whose whole numbers are the centres of pixels. Linear interpolation would blur the
// picture more with every frame, so the curvature at the nearest pixel is taken in too.
Memory recall(vec2 position) {
    position = clamp(position, vec2(-1), vec2(history.last_size));
    vec2 nearest = floor(position + .5), t = abs(position - nearest);
    ivec2 pixel = ivec2(nearest);
    ivec2 toward = ivec2(mix(vec2(1), vec2(-1), lessThan(position, nearest)));
    vec2 bend = SHARPNESS * t * (1. - t);
    const ivec2 TAPS[6] =
        ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1), ivec2(-1, 0), ivec2(0, -1));
    float weights[6] = float[]((1. - t.x) * (1. - t.y) + 2. * (bend.x + bend.y),
                               t.x * (1. - t.y) - bend.x, t.y * (1. - t.x) - bend.y, t.x * t.y,
                               -bend.x, -bend.y);
    Texel middle = last_texel(pixel);
    Paint sum = NO_PAINT;
    uint all_marks = middle.marks, any_marks = middle.marks;
    for (int i = 0; i < 6; i++) {
        Texel texel = i == 0 ? middle : last_texel(pixel + TAPS[i] * toward);
        sum = add_paint(sum, texel.paint, weights[i]);
        bool counts = MOVING != 0 && abs(weights[i]) > .005;
        all_marks &= counts ? texel.marks : NONE;
        any_marks |= counts ? texel.marks : 0u;
    }
    vec4 color = clamp(sum.color, 0., COLOR_STEPS);
    float nearness = sum.nearness * history.nearing * color.a / max(sum.color.a, 1.);
    // A texel that was left empty saw nothing, for as long as there have been frames.
    float frames = middle.frames == 0u ? history.frames : float(int(middle.frames)) / STEPS_A_FRAME;
    return Memory(Paint(color, max(sum.light, 0.), nearness), frames,
                  marks_of_group(middle.marks, all_marks, any_marks));
}

Texel texel_of_memory(Memory memory) {
    float steps = clamp(memory.frames * STEPS_A_FRAME + .5, 1., float(FRAMES_MASK));
    return Texel(memory.paint, uint(int(steps)), pack_marks(memory.marks));
}
