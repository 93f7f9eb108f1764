#include "core/gpu/tiles.h"

enum { DEFAULT_SIDE = 1280, DEFAULT_HEIGHT = 800 };

static int parts(int length, int part) {
    return (length + part - 1) / part;
}

static int even_share(int length, int most) {
    return 2 * parts(parts(length, parts(length, most)), 2);
}

Tiling tiling_of(int width, int height, int side) {
    int tile_width = even_share(width, side ? side : DEFAULT_SIDE);
    int most_height = side ? side : DEFAULT_SIDE * DEFAULT_HEIGHT / tile_width;
    return (Tiling){
        width, height, tile_width,
        even_share(height, most_height < DEFAULT_SIDE || side ? most_height : DEFAULT_SIDE)};
}

int tiling_count(Tiling tiling) {
    return parts(tiling.width, tiling.tile_width) * parts(tiling.height, tiling.tile_height);
}

static void cut(int first, int length, int apron, int whole, int *start, int *size) {
    int end = first + length + apron;
    *start = first > apron ? first - apron : 0;
    *size = (end < whole ? end : whole) - *start;
}

Tile tiling_tile(Tiling tiling, int index, int apron) {
    int columns = parts(tiling.width, tiling.tile_width);
    Tile tile;
    cut(index % columns * tiling.tile_width, tiling.tile_width, apron, tiling.width, &tile.x,
        &tile.width);
    cut(index / columns * tiling.tile_height, tiling.tile_height, apron, tiling.height, &tile.y,
        &tile.height);
    return tile;
}

static double fraction(double x) {
    return x - floor(x);
}

// Steps of the golden ratio, and of other irrationals, fill a range evenly at any count. The
// moments of a shutter follow the index, so nothing here does.
Sample sample_at(int index, int count) {
    const double golden = (sqrt(5) - 1) / 2;
    int rank = 0; // in the order of the golden steps, which makes them exactly even
    for (int other = 0; other < count; other++)
        rank += fraction(other * golden) < fraction(index * golden);
    double x = (double)rank / count;
    double y = fraction(rank * golden);
    return (Sample){.shift_x = x - round(x), .shift_y = y - round(y)};
}
