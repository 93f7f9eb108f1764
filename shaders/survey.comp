// Lists the patches of the canvas that have anything to shade, or all if args.x is set. It also
// finds the nearest depth, and sums one from each patch: keys are nearly logarithms, so their mean
// is the picture's typical depth, by which fog and the depth shades follow the scale of the view.
// args.yzw is the direction toward the key light.
#include "canvas.glsl"

#include "lib/surface.glsl"

uniform usamplerBuffer depth_quads;
layout(std430) buffer tally_block { uint tally_out[]; };
layout(std430) buffer patches_block { uint patches_out[]; };

// It faces away from the light and toward the middle of the view, so it probably shades the rest.
bool is_roof(ivec2 pixel) {
    vec3 toward = uintBitsToFloat(args.yzw), ray = pixel_ray(pixel).direction;
    vec3 normal = surface_normal(texelFetch(surfaces, pixel_index(pixel)).y);
    return depth_is_surface(depth_at(pixel)) && dot(normal, toward) < 0. &&
           dot(normal.xy, ray.xy) < 0.;
}

void main() {
    ivec2 patches = (view.size + PATCH_SIDE - 1) / PATCH_SIDE;
    ivec2 patch_ = place_in_rows(int(invocation()), patches.x);
    if (patch_.y >= patches.y)
        return;
    uvec4 nearest_of_column = uvec4(NONE), common_bits = uvec4(NONE);
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x += 4) {
            ivec2 pixel = min(patch_ * PATCH_SIDE + ivec2(x, y), view.size - 1);
            uvec4 keys = texelFetch(depth_quads, pixel_index(pixel) >> 2);
            nearest_of_column = min(nearest_of_column, keys - 1u); // an unwanted pixel wraps round
            common_bits &= keys;
        }
    uint nearest = min(min(nearest_of_column.x, nearest_of_column.y),
                       min(nearest_of_column.z, nearest_of_column.w));

    if (common_bits != uvec4(NONE) || args.x != 0u)
        patches_out[atomicAdd(tally_out[TALLY_PATCHES], 1u)] = uint(patch_.x | patch_.y << 16);
    if (nearest >= NONE - 1u)
        return;
    atomicMax(tally_out[TALLY_NEAREST], ~(nearest + 1u));
    // In two halves, so that no sum overflows.
    atomicAdd(tally_out[TALLY_OCTAVES], nearest >> DEPTH_MANTISSA_BITS);
    atomicAdd(tally_out[TALLY_FRACTIONS], nearest >> DEPTH_MANTISSA_BITS - 8 & 255u);
    atomicAdd(tally_out[TALLY_SURFACES], 1u);
    if (is_roof(min(patch_ * PATCH_SIDE + PATCH_SIDE / 2, view.size - 1)))
        atomicAdd(tally_out[TALLY_ROOFS], 1u);
}
