#include "core/grammar/turtle/polygon.h"

#include <assert.h>

#include "core/base/math/box.h"

// An outline that crosses itself may have no ears, and each search for one is then in vain.
enum { MOST_SEARCHING = 200000000 };

typedef struct {
    const Vec3 *corners;
    size_t count;
    Vec3 normal;
    double slack;
    uint64_t work;
} Rim;

static double turning(const Rim *rim, Vec3 a, Vec3 b, Vec3 c) {
    return vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), rim->normal);
}

static bool is_ear(Rim *rim, size_t i) {
    size_t n = rim->count;
    const Vec3 *v = rim->corners;
    Vec3 a = v[(i + n - 1) % n];
    Vec3 c = v[(i + 1) % n];
    double turn = turning(rim, a, v[i], c);
    rim->work++;
    for (size_t k = 2; turn > 0 && k + 1 < n && rim->work < MOST_SEARCHING; k++, rim->work++) {
        Vec3 p = v[(i + k) % n];
        if (turning(rim, a, v[i], p) > rim->slack && turning(rim, v[i], c, p) > rim->slack &&
            turning(rim, c, a, p) > -rim->slack)
            return false;
    }
    return turn > -rim->slack;
}

// Cuts off ears, so that a concave outline is filled too.
uint64_t polygon_fill(Sketch *sketch, Vec3 **corners, uint32_t first, Paint paint) {
    assert(*corners);
    Rim rim = {*corners + first, arrlenu(*corners) - first, .work = 0};
    const Vec3 *v = rim.corners;
    double size = 0;
    for (size_t i = 1; i < rim.count; i++) {
        size = greater(size, vec_length(vec_sub(v[i], v[0])));
        rim.normal = vec_add(rim.normal, vec_cross(vec_sub(v[i - 1], v[0]), vec_sub(v[i], v[0])));
    }
    double least_area = 1e-9 * lesser(size * size, 1);
    rim.slack = least_area * lesser(size * size, 1);
    for (; rim.count >= 3; rim.count--) {
        size_t i = 0;
        while (i + 1 < rim.count && !is_ear(&rim, i))
            i++;
        Vec3 next = v[(i + 1) % rim.count], previous = v[(i + rim.count - 1) % rim.count];
        if (vec_length(vec_cross(vec_sub(next, v[i]), vec_sub(previous, v[i]))) > least_area)
            sketch_add_triangle(sketch, v[i], next, previous, &paint.color, paint.material);
        arrdel(*corners, first + i);
    }
    arrsetlen(*corners, first);
    return rim.work;
}

void polygon_open(Turtle *turtle, bool marked) {
    arrput(turtle->outlines, ((Outline){arrcount(turtle->corners), marked, 0}));
    arrput(turtle->corners, turtle->top->frame.origin);
}

bool polygon_add_corner(Turtle *turtle, Order order) {
    if (arrlen(turtle->outlines) == 0)
        return true;
    Outline *outline = &arrlast(turtle->outlines);
    if (arrlenu(turtle->corners) == outline->first + 1)
        outline->color = turtle->top->pen.color;
    arrput(turtle->corners, turtle->top->frame.origin);
    return arrlenu(turtle->corners) - outline->first <= MOST_CORNERS ||
           machine_fail(turtle->machine, turtle_place(turtle, order),
                        "the polygon is past the limit of %d corners", MOST_CORNERS);
}

bool polygon_close(Turtle *turtle, Order order) {
    if (arrlen(turtle->outlines) == 0) {
        machine_warn(turtle->machine, turtle_place(turtle, order), "this '}' closes nothing");
        return turtle_needs_world(turtle, "unbalanced braces");
    }
    Outline outline = arrpop(turtle->outlines);
    int color = turtle_is_cpfg(turtle) ? outline.color : turtle->top->pen.color;
    // Where the corners are marked, the place of the brace is none of them.
    if (turtle->sketch)
        turtle->machine->environment.work +=
            polygon_fill(turtle->sketch, &turtle->corners, outline.first + outline.marked,
                         turtle_paint(turtle, color));
    arrsetlen(turtle->corners, outline.first);
    return machine_check_work(turtle->machine, turtle_place(turtle, order));
}
