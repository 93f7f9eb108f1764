// Gives each invocation of a pass over pixels its own.
#include "raster/visbuffer.glsl"

#include "lib/lists.glsl"

// This invocation's pixel of the visibility buffer; false if it has none.
bool take_pixel(out ivec2 pixel) {
    pixel = place_in_rows(int(invocation()), view.stride);
    return all(lessThan(pixel, view.size));
}

uniform usamplerBuffer bins;

// This invocation's pixel of the listed bins, taking one in 2^shift each way; false, and a pixel
// that is safe to read, if it has none. Callers do not return on that but guard what they write,
// since llvmpipe reads a uniform once for each invocation inside any branch.
bool take_bin_pixel(int shift, out ivec2 pixel) {
    bool listed = invocation() < lists[LIST_SHADED].size >> 2 * shift;
    ivec2 own = pixel_of_bins(bins, listed ? invocation() : 0u, shift);
    pixel = min(own, view.size - 1);
    return listed && pixel == own;
}
