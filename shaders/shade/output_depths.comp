// Writes the Z channel from the visibility buffer, whose samples are at the pixels' centres.
#include "shade/output.glsl"

void main() {
    ivec2 pixel;
    if (take_pixel(pixel) && output_index(pixel) >= 0)
        output_channel(output_index(pixel), CHANNEL_Z,
                       true_depth(depth_at(pixel), texelFetch(surfaces, pixel_index(pixel)).y));
}
