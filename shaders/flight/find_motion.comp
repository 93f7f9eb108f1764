// Writes each pixel's displacement since the frame before.
#include "flight/earlier.glsl"

#include "raster/bins.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer displacements_image;

void main() {
    ivec2 pixel;
    bool exists = take_bin_pixel(0, pixel);
    vec3 moved = displacement_at(pixel);
    if (exists)
        imageStore(displacements_image, pixel_index(pixel), floatBitsToUint(moved.xyzz));
}
