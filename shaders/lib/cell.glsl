// Cells: the squares of pixels into which a large solid splits. Those of level 1 are 8 pixels wide,
// and each level's are four times as wide as the last's.
#include "lib/rect.glsl"

const int CELL_ROW = 5; // a solid's children are at most this many cells across
const int CELL_BITS = 14;
const int PIXEL_LEVEL = 15; // stands apart: its cells are single pixels

int cell_level(uint cell) {
    return int(cell >> 2 * CELL_BITS);
}

int cell_shift(int level) {
    return level == PIXEL_LEVEL ? 0 : 2 * level + 1;
}

uint cell_of_pixel(ivec2 pixel) {
    return uint(PIXEL_LEVEL) << 2 * CELL_BITS | uint(pixel.y << CELL_BITS | pixel.x);
}

Rect cell_clip(uint cell, Rect rect) {
    int shift = cell_shift(cell_level(cell));
    ivec2 low = ivec2(uvec2(cell, cell >> CELL_BITS) & ((1u << CELL_BITS) - 1u)) << shift;
    rect = rect_unwrapped(rect);
    return Rect(max(rect.low, low), min(rect.high, low + (1 << shift) - 1));
}

// The lowest level at which a rectangle is sure to fit one node's children.
int cell_level_for(Rect rect) {
    ivec2 steps = rect.high - rect.low;
    return max(findMSB(max(max(steps.x, steps.y) - 1, 1)) + 1 >> 1, 2) - 1;
}

// The first of the cells that cover a rectangle, and a mask of them all.
uint cell_cover(Rect rect, out uint mask) {
    rect = rect_unwrapped(rect);
    int level = cell_level_for(rect);
    ivec2 first = rect.low >> cell_shift(level);
    ivec2 count = (rect.high >> cell_shift(level)) - first + 1;
    const uint COLUMN = 0x108421u; // the first of each row
    mask = ((1u << count.x) - 1u) * COLUMN & ((1u << count.y * CELL_ROW) - 1u);
    return uint(level << 2 * CELL_BITS | first.y << CELL_BITS | first.x);
}

uint cell_of_child(uint first_cell, int number) {
    int row = number * 13 >> 6; // number / CELL_ROW
    return first_cell + uint(row << CELL_BITS | number - row * CELL_ROW);
}
