// Makes a history of the output, which holds a settled picture. args.xy is its size, args.z the
// history's stride, and args.w the frames that it is worth.
#include "flight/history.glsl"

uniform usamplerBuffer pixels, channels;
layout(rgba32ui) writeonly uniform uimageBuffer next_picture_image;

int output_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(args.xy) - 1);
    return (int(args.y) - 1 - pixel.y) * int(args.x) + pixel.x;
}

void main() {
    const uint INFINITE = 0x7f800000u;
    ivec2 pixel = place_in_rows(int(invocation()), int(args.z));
    uint own = texelFetch(channels, output_at(pixel)).x, nearest = own;
    for (int i = 0; i < 9; i++)
        nearest = min(nearest, texelFetch(channels, output_at(pixel + ivec2(i % 3, i / 3) - 1)).x);
    // The backdrop has been mixed into the edges, so those count as covered.
    vec4 color = vec4(srgb_decode(unpack_color(texelFetch(pixels, output_at(pixel)).x).rgb), 1);
    float depth = uintBitsToFloat(own < INFINITE ? own : nearest);
    Paint paint = Paint(color * COLOR_STEPS, vec3(0), power_of_two(history.unit_exponent) / depth);
    Texel texel = texel_of_memory(Memory(paint, float(args.w), unpack_marks(0u)));
    if (pixel.y < int(args.y))
        imageStore(next_picture_image, int(invocation()),
                   nearest < INFINITE ? picture_words(texel) : uvec4(NONE));
}
