// Occlusion is found for cells, which are squares of 2^shift pixels. A cell's word has a share in a
// byte, under the top of its depth. Four cells share one pattern of taps between them.
#include "shade/shading.glsl"

const float FALLBACK_WEIGHT = 1e-4; // decides only where no cell is near

struct Cell {
    bool exists;
    int index;
    ivec2 pixel; // that stands for it in this sample
    uint key;
    int quarter;  // of the pattern
    vec3 chances; // the pattern's
};

int cell_index(ivec2 cell, int shift) {
    cell = clamp(cell, ivec2(0), view.size - 1 >> shift);
    return cell.y * (view.stride >> shift) + cell.x;
}

// They are evenly spread both over the picture and over the samples. With the same everywhere, a
// thin thing would leave a sharp copy of itself for each tap.
vec3 pattern_chances(ivec2 pattern) {
    const uvec3 ACROSS = uvec3(0xc13fa9a9u, 0x91e10da5u, 0xd1b54a32u);
    const uvec3 UP = uvec3(0x91e10da5u, 0xd1b54a32u, 0xabc98388u);
    uvec3 turns = uint(pattern.x) * ACROSS + uint(pattern.y) * UP;
    return fract(vec3(ivec3(turns >> 9)) * (1. / 8388608.) + shading.jitter.xyz);
}

// This invocation's, of the listed bins.
Cell take_cell(int shift) {
    Cell cell;
    cell.exists = take_bin_pixel(shift, cell.pixel);
    ivec2 in_picture = cell.pixel + view.origin >> shift;
    cell.index = cell_index(cell.pixel >> shift, shift);
    cell.pixel = min(cell.pixel + shading.cell_pixel * shift, view.size - 1);
    cell.key = depth_at(cell.pixel);
    cell.quarter = (in_picture.x & 1) + 2 * (in_picture.y & 1);
    cell.chances = pattern_chances(in_picture >> 1);
    return cell;
}

// Where there is no surface, all is open.
uint cell_word(uint key, float share) {
    return key & ~255u | (depth_is_surface(key) ? uint(int(share * 255. + .5)) : 255u);
}

float cell_share(uint word) {
    return float(int(word & 255u)) / 255.;
}

// The mean over the four nearest cells that lie at about a pixel's depth. `first` is the lowest.
float join_cells(usamplerBuffer cells, int shift, ivec2 first, uint key, float density) {
    float steps_a_pixel = float(1 << DEPTH_MANTISSA_BITS - 8) / density;
    // A large cell at the bottom of a small hole must not stain its rim. But that lightens the
    // whole, and frames that add up can bear some stains.
    float aversion = shift > 0 && shading.temporal == 0u ? 64. : 1.;
    float sum = FALLBACK_WEIGHT, weights = FALLBACK_WEIGHT;
    for (int i = 0; i < 4; i++) {
        uint word = texelFetch(cells, cell_index(first + ivec2(i & 1, i >> 1), shift)).x;
        float gap = float(int(word >> 8) - int(key >> 8)) / (8. * steps_a_pixel + 2.);
        float weight = 1. / (1. + gap * gap * (gap > 0. ? aversion : 1.));
        sum += weight * cell_share(word);
        weights += weight;
    }
    return sum / weights;
}
