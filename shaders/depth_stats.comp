// Lists the bins that have anything to shade, or all if args.x is set. It also finds the nearest
// depth, and sums one depth from each bin. Keys are nearly logarithms, so their mean is the
// picture's typical depth, by which fog and the depth shades follow the scale of the view. args.yzw
// is the direction toward the key light.
#include "visbuffer.glsl"

#include "lib/surface.glsl"

uniform usamplerBuffer depth_quads;
layout(std430) buffer counters_block { uint counters_out[]; };
layout(std430) buffer bins_block { uint bins_out[]; };

// It faces away from the light and toward the middle of the view, so it probably shades the rest.
bool is_backlit(ivec2 pixel) {
    vec3 toward = uintBitsToFloat(args.yzw), ray = pixel_ray(pixel).direction;
    vec3 normal = surface_normal(texelFetch(surfaces, pixel_index(pixel)).y);
    return depth_is_surface(depth_at(pixel)) && dot(normal, toward) < 0. &&
           dot(normal.xy, ray.xy) < 0.;
}

void main() {
    ivec2 bins = (view.size + BIN_SIDE - 1) / BIN_SIDE;
    ivec2 bin = place_in_rows(int(invocation()), bins.x);
    if (bin.y >= bins.y)
        return;
    uvec4 nearest_of_column = uvec4(NONE), common_bits = uvec4(NONE);
    for (int y = 0; y < BIN_SIDE; y++)
        for (int x = 0; x < BIN_SIDE; x += 4) {
            ivec2 pixel = min(bin * BIN_SIDE + ivec2(x, y), view.size - 1);
            uvec4 keys = texelFetch(depth_quads, pixel_index(pixel) >> 2);
            nearest_of_column = min(nearest_of_column, keys - 1u); // an unwanted pixel wraps round
            common_bits &= keys;
        }
    uint nearest = min(min(nearest_of_column.x, nearest_of_column.y),
                       min(nearest_of_column.z, nearest_of_column.w));

    if (common_bits != uvec4(NONE) || args.x != 0u)
        bins_out[atomicAdd(counters_out[COUNTER_BINS], 1u)] = uint(bin.x | bin.y << 16);
    if (nearest >= NONE - 1u)
        return;
    atomicMax(counters_out[COUNTER_NEAREST], ~(nearest + 1u));
    // In two halves, so that no sum overflows.
    atomicAdd(counters_out[COUNTER_OCTAVES], nearest >> DEPTH_MANTISSA_BITS);
    atomicAdd(counters_out[COUNTER_FRACTIONS], nearest >> DEPTH_MANTISSA_BITS - 8 & 255u);
    atomicAdd(counters_out[COUNTER_SURFACES], 1u);
    if (is_backlit(min(bin * BIN_SIDE + BIN_SIDE / 2, view.size - 1)))
        atomicAdd(counters_out[COUNTER_BACKLIT], 1u);
}
