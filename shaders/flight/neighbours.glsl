// This frame's samples at a pixel and around it.
#include "flight/sample.glsl"

uniform usamplerBuffer samples, sample_light;

#if DITHER // which takes more to smooth
const int AROUND = 9;
const ivec2 STEPS[9] = ivec2[](ivec2(0), ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1),
                               ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1));
#else
const int AROUND = 5;
const ivec2 STEPS[5] = ivec2[](ivec2(0), ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1));
#endif
const float SAME_SIDE = .4; // pixels of slip, within which samples are on one side of an edge
const float GRAZING = .05;  // of the weight

struct Neighbours {
    Paint own, mean;
    PixelMarks marks;
    ivec2 leader; // whose own motion is the pixel's
    // As nearness: the nearest and the farthest surface, and the side that moves the pixel.
    float nearest, farthest, leading;
};

// `parallax` is how many pixels a surface slips for each unit of nearness. An edge moves with its
// nearer side, unless that only grazes the pixel.
Neighbours neighbours_of(ivec2 pixel, float parallax) {
    Neighbours around;
    around.mean = NO_PAINT;
    float nearness[AROUND], weights[AROUND], total = 0.;
    int nearest = 0, leader = 0;
    uint farthest = NONE, all_marks = NONE, any_marks = 0u, own_marks;
    for (int i = 0; i < AROUND; i++) {
        ivec2 other = clamp(pixel + STEPS[i], ivec2(0), view.size - 1);
        Texel texel = fetch_texel(samples, sample_light, other.y * view.stride + other.x);
        if (i == 0) {
            around.own = texel.paint;
            own_marks = texel.marks;
        }
        total += weights[i] = history.across[STEPS[i].x + 1] * history.up[STEPS[i].y + 1];
        around.mean = add_paint(around.mean, texel.paint, weights[i]);
        nearness[i] = texel.paint.nearness;
        nearest = max(nearest, floatBitsToInt(nearness[i]));
        // What slides over a surface leads, though it is hardly nearer.
        int rank = floatBitsToInt(nearness[i]) + ((texel.marks & MARK_MOVES) != 0u ? 1 << 20 : 0);
        leader = max(leader, rank & ~15 | (STEPS[i].x + 1) | (STEPS[i].y + 1) << 2);
        farthest = min(farthest, floatBitsToUint(nearness[i]) - 1u); // the backdrop wraps round
        all_marks &= texel.marks;
        any_marks |= texel.marks;
    }
    around.mean = add_paint(NO_PAINT, around.mean, 1. / total);
    around.leader = clamp(pixel + (ivec2(leader, leader >> 2) & 3) - 1, ivec2(0), view.size - 1);
    around.nearest = intBitsToFloat(nearest);
    around.farthest = uintBitsToFloat(farthest + 1u);
    around.marks = marks_of_group(own_marks, all_marks, any_marks);

    float least = max(around.nearest - SAME_SIDE / (parallax + TINY), TINY);
    vec2 near = vec2(0); // the sum of the weights, and of the nearness
    for (int i = 0; i < AROUND; i++)
        near += nearness[i] >= least ? weights[i] * vec2(1, nearness[i]) : vec2(0);
    vec2 far = total * vec2(around.mean.color.a / COLOR_STEPS, around.mean.nearness) - near;
    vec2 side = near.x > GRAZING * far.x ? near : far;
    around.leading = side.y / (side.x + TINY);
    return around;
}
