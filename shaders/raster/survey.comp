// Builds the depth pyramid, lists the bins that are to be shaded, and finds the picture's scale.
// args.x has the flags SURVEY_.
#include "raster/pyramid.glsl"

layout(r32ui) uniform uimageBuffer lingering_image;
layout(r32ui) writeonly uniform uimageBuffer bare_bins_image;
layout(std430) writeonly buffer scale_block { ScaleBlock scale_out; };

const uint LINGERING_FRAMES = 6u;

// Whether the bin has shown something in one of the last few frames.
bool lingers(Bin bin) {
    int index = bin.place.y * (view.stride / BIN_SIDE) + bin.place.x;
    if (!bin.exists || (args.x & SURVEY_LINGER) == 0u)
        return false;
    uint frames = (args.x & SURVEY_AFRESH) != 0u ? 0u : imageLoad(lingering_image, index).x;
    frames = min(frames, LINGERING_FRAMES);
    imageStore(lingering_image, index, uvec4(bin.blank ? max(frames, 1u) - 1u : LINGERING_FRAMES));
    return frames != 0u;
}

// Keys are nearly logarithms, so the mean of one from each bin is the typical depth.
ScaleBlock scale_of_counts() {
    uint surfaces = max(counts[COUNT_SURFACES], 1u), octaves = counts[COUNT_OCTAVES];
    float rest =
        (float(octaves % surfaces) + float(counts[COUNT_FRACTIONS]) / 256.) / float(surfaces);
    return ScaleBlock(int(octaves / surfaces) + int(rest) - DEPTH_EXPONENT_BIAS + 1,
                      .5 + .5 * fract(rest), ~counts[COUNT_NEAREST], 0u);
}

void main() {
    Bin bin = build_pyramid();
    bool shaded = lingers(bin) || !bin.blank || (args.x & SURVEY_ALL_BINS) != 0u;
    list_bin(LIST_SHADED, bin, bin.exists && shaded);
    uint at = append(LIST_BARE, bin.exists && !shaded ? BIN_PIXELS : 0u);
    if (bin.exists && !shaded)
        imageStore(bare_bins_image, int(at / BIN_PIXELS), bin_word(bin));

    bool shows = bin.nearest != NONE;
    count(COUNT_SURFACES, uint(shows));
    // In two halves, so that no sum overflows.
    count(COUNT_OCTAVES, shows ? bin.nearest >> DEPTH_MANTISSA_BITS : 0u);
    count(COUNT_FRACTIONS, shows ? bin.nearest >> DEPTH_MANTISSA_BITS - 8 & 255u : 0u);
    if (~bin.nearest > counts[COUNT_NEAREST])
        atomicMax(counts[COUNT_NEAREST], ~bin.nearest);
    if (!is_last_to_finish(LIST_SHADED))
        return;
    size_dispatch(LIST_OCCLUDED, lists[LIST_SHADED].size / 4u);
    if ((args.x & SURVEY_SCALE) != 0u)
        scale_out = scale_of_counts();
}
