// Joins a temporal frame's sample to those of the frames before, and writes the output's colours.
#include "flight/backdrop.glsl"
#include "flight/reprojection.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer next_picture_image, next_light_image;

// A pixel with fewer frames than this makes them up from its neighbours, unless it lies within a
// face.
const float FEWEST_FRAMES = 2.5;

void main() {
    ivec2 pixel;
    bool exists = take_bin_pixel(0, pixel);
    Ray ray = pixel_ray(pixel);
    float parallax = parallax_along(ray);
    Neighbours around = neighbours_of(pixel, parallax);
    Memory memory = reproject(pixel, ray, around, parallax);

    float borrowed = max((memory.marks.id != 0u ? TINY : FEWEST_FRAMES) - memory.frames, 0.);
    memory.frames += borrowed;
    memory.paint = mix_paint(memory.paint, around.mean, borrowed / memory.frames);
    memory.frames += 1.;
    // A dithered sample says little by itself.
    Paint own = mix_paint(around.own, around.mean, float(DITHER != 0 && memory.marks.dithered));
    memory.paint = mix_paint(memory.paint, own, 1. / memory.frames);

    Backdrop behind = backdrop_at(pixel, ray);
    Texel texel = texel_of_memory(memory);
    if (!exists)
        return;
    imageStore(next_picture_image, pixel_index(pixel), picture_words(texel));
#if FLOAT_OUTPUT
    imageStore(next_light_image, pixel_index(pixel), light_words(texel));
#endif
    output_over(memory.paint, behind);
}
