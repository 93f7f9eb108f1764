#include "core/view/subject/outline.h"

#include "core/base/math/box.h"

enum { CELLS_ACROSS = 32 }; // and at most twice as many

Outline outline_start(void) {
    return (Outline){.centers = BOX_EMPTY};
}

void outline_finish(Outline *outline) {
    arrfree(outline->parts);
    hmfree(outline->cells);
}

double outline_grain(const Outline *outline) {
    return outline->parts ? box_longest(outline->centers) / CELLS_ACROSS : 0;
}

static Vec3 in_cells(Vec3 point, double size) {
    return (Vec3){floor(point.x / size), floor(point.y / size), floor(point.z / size)};
}

// Small parts go by their middles, so that a chain of them stays in one cell for long.
bool outline_add(Outline *outline, const Part *part, Box box) {
    double length = box_longest(box);
    int exponent = 0;
    (void)frexp(greater(outline_grain(outline), length / CELLS_ACROSS), &exponent);
    double size = ldexp(0.5, exponent);
    Vec3 center = box_center(box);
    if (length < size)
        box = (Box){center, center};
    OutlineCell cell = {size, {in_cells(box.low, size), in_cells(box.high, size)}};
    if (cell.size == outline->latest.size &&
        vec_largest(vec_sub(cell.box.low, outline->latest.box.low)) == 0 &&
        vec_largest(vec_sub(cell.box.high, outline->latest.box.high)) == 0)
        return false;
    outline->latest = cell;
    if (hmintern(outline->cells, cell) < arrcount(outline->parts))
        return false;
    arrput(outline->parts, *part);
    outline->centers = box_join(outline->centers, (Box){center, center});
    return true;
}
