// Writes the output of the bins that a temporal frame does not shade.
#include "flight/backdrop.glsl"

uniform usamplerBuffer bare_bins;

void main() {
    bool listed = invocation() < lists[LIST_BARE].size;
    ivec2 own = pixel_of_bins(bare_bins, listed ? invocation() : 0u, 0);
    ivec2 pixel = min(own, view.size - 1);
    Backdrop behind = backdrop_at(pixel, pixel_ray(pixel));
    if (listed && pixel == own)
        output_over(NO_PAINT, behind);
}
