// Builds the depth pyramid, lists the bins that are to be shaded, and finds the picture's scale.
// args.x has the flags SURVEY_, and args.yzw is the direction toward the key light.
#include "raster/pyramid.glsl"

#include "lib/surface.glsl"

layout(std430) writeonly buffer scale_block { ScaleBlock scale_out; };

// It faces away from the light and toward the middle of the view, so it probably shades the rest.
bool is_backlit(ivec2 pixel) {
    vec3 toward = uintBitsToFloat(args.yzw), ray = pixel_ray(pixel).direction;
    vec3 normal = surface_normal(texelFetch(surfaces, pixel_index(pixel)).y);
    return depth_is_surface(depth_at(pixel)) && dot(normal, toward) < 0. &&
           dot(normal.xy, ray.xy) < 0.;
}

// Keys are nearly logarithms, so the mean of one from each bin is the typical depth.
ScaleBlock scale_of_counts() {
    uint surfaces = max(counts[COUNT_SURFACES], 1u), octaves = counts[COUNT_OCTAVES];
    float rest =
        (float(octaves % surfaces) + float(counts[COUNT_FRACTIONS]) / 256.) / float(surfaces);
    return ScaleBlock(int(octaves / surfaces) + int(rest) - DEPTH_EXPONENT_BIAS + 1,
                      .5 + .5 * fract(rest), ~counts[COUNT_NEAREST],
                      float(counts[COUNT_BACKLIT]) / float(surfaces));
}

void main() {
    Bin bin = build_pyramid();
    list_bin(LIST_SHADED, bin, bin.exists && (!bin.blank || (args.x & SURVEY_ALL_BINS) != 0u));

    bool shows = bin.nearest != NONE;
    ivec2 middle = min(bin.place * BIN_SIDE + BIN_SIDE / 2, view.size - 1);
    count(COUNT_SURFACES, uint(shows));
    count(COUNT_BACKLIT, uint(shows && is_backlit(middle)));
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
