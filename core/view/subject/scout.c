#include "core/view/subject/scout.h"

#include <glib.h>

#include "core/base/heap.h"
#include "core/base/math/box.h"
#include "core/scene/table/shape.h"
#include "core/view/subject/outline.h"

// Toward the faces, edges and corners of a cube. Directions i and DIRECTIONS - 1 - i are opposite.
enum { DIRECTIONS = 26 };
enum { MOST_WAITING = 1 << 17, MOST_KEPT = 1 << 16, CALLS_A_SIDE = 200000 };

// As shares of the width of the bounds.
static const double CLOSE_ENOUGH = 0.08, SPECK = 1e-4, FILLED = 0.01;

// The arrays are stb_ds arrays.
typedef struct {
    const Opener *opener;
    Vec3 directions[DIRECTIONS];
    double outer[DIRECTIONS], found[DIRECTIONS]; // how far the bounds reach, and the objects
    double width;
    Outline outline;
    Part *waiting;
    HeapEntry *largest; // of those that wait
    size_t calls;
} Scout;

static Vec3 direction_of(int index) {
    int cell = index + (index >= DIRECTIONS / 2);
    int digits[] = {cell % 3, cell / 3 % 3, cell / 9};
    return vec_unit((Vec3){digits[0] - 1, digits[1] - 1, digits[2] - 1});
}

static void note_found(Scout *scout, const Part *part) {
    for (int d = 0; d < DIRECTIONS; d++)
        scout->found[d] = greater(scout->found[d],
                                  part_support(scout->opener->table, part, scout->directions[d]));
}

// A shape, or a part so small that its bounds will do.
static bool settle(Scout *scout, const Part *part, Box box) {
    if (!row_is_shape(&scout->opener->table->rows[part->row]) &&
        box_longest(box) > greater(outline_grain(&scout->outline), SPECK * scout->width))
        return false;
    if (outline_add(&scout->outline, part, box))
        note_found(scout, part);
    return true;
}

static void put_off(Scout *scout, const Part *part, double size) {
    if (arrlen(scout->waiting) >= MOST_WAITING)
        return;
    heap_push(&scout->largest, size, arrcount(scout->waiting));
    arrput(scout->waiting, *part);
}

// Goes down one path, always into the child that may reach farthest.
static void dive(Scout *scout, Part part, Vec3 direction) {
    const Table *table = scout->opener->table;
    for (bool deeper = true; deeper && scout->calls > 0;) {
        Part children[TABLE_BODY_CALLS];
        int count = part_open(scout->opener, &part, children);
        scout->calls -= MIN(scout->calls, (size_t)MAX(count, 1));
        Box best = BOX_EMPTY;
        deeper = false;
        for (const Part *child = children; child < children + count; child++) {
            Box box = part_box(table, child);
            if (!(box_longest(box) < SHAPE_MAX_COORDINATE) || settle(scout, child, box))
                continue;
            if (deeper && box_support(box, direction) <= box_support(best, direction)) {
                put_off(scout, child, box_longest(box));
                continue;
            }
            if (deeper)
                put_off(scout, &part, box_longest(best));
            part = *child;
            best = box;
            deeper = true;
        }
    }
}

static bool could_add(const Scout *scout, const Part *part) {
    for (int d = 0; d < DIRECTIONS; d++)
        if (part_support(scout->opener->table, part, scout->directions[d]) > scout->found[d])
            return true;
    return false;
}

// The next direction in which the objects fall short of the bounds, or -1.
static int next_in_doubt(const Scout *scout, uint32_t from) {
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        uint32_t d = (from + i) % DIRECTIONS;
        if (scout->outer[d] - scout->found[d] > CLOSE_ENOUGH * scout->width)
            return (int)d;
    }
    return -1;
}

// Finds how far the bounds reach, and which closed part is outermost in each direction.
static void measure(Scout *scout, const ScoutDesc *desc, size_t outermost[DIRECTIONS]) {
    for (int d = 0; d < DIRECTIONS; d++) {
        scout->directions[d] = direction_of(d);
        scout->outer[d] = scout->found[d] = -INFINITY;
        for (size_t i = 0; i < arrlenu(desc->closed); i++) {
            double reach =
                part_support(scout->opener->table, &desc->closed[i], scout->directions[d]);
            outermost[d] = reach > scout->outer[d] ? i : outermost[d];
            scout->outer[d] = greater(scout->outer[d], reach);
        }
    }
    for (size_t i = 0; i < arrlenu(desc->shapes); i++)
        note_found(scout, &desc->shapes[i]);
    for (int d = 0; d < DIRECTIONS; d++)
        scout->width = greater(scout->width, greater(scout->outer[d], scout->found[d]) +
                                                 greater(scout->outer[DIRECTIONS - 1 - d],
                                                         scout->found[DIRECTIONS - 1 - d]));
}

// First the outermost parts, which mostly bear the bounds out at once, and then the largest.
static void explore(Scout *scout, const ScoutDesc *desc) {
    const Table *table = scout->opener->table;
    size_t outermost[DIRECTIONS] = {0};
    measure(scout, desc, outermost);
    g_autofree bool *opened = g_new0(bool, arrlenu(desc->closed));
    for (uint32_t d = 0; d < DIRECTIONS; d++) {
        if (next_in_doubt(scout, d) != (int)d || opened[outermost[d]])
            continue;
        opened[outermost[d]] = true;
        dive(scout, desc->closed[outermost[d]], scout->directions[d]);
    }
    for (size_t i = 0; i < arrlenu(desc->closed) && next_in_doubt(scout, 0) >= 0; i++) {
        Box box = part_box(table, &desc->closed[i]);
        // Parts of about one size come in an order that differs from turn to turn.
        double luck = 1 + lineage_seed(desc->turn, (uint32_t)i) * 0x1p-32;
        if (!opened[i] && !settle(scout, &desc->closed[i], box))
            put_off(scout, &desc->closed[i], luck * box_longest(box));
    }
    for (int d = next_in_doubt(scout, desc->turn); d >= 0 && arrlen(scout->largest);
         d = next_in_doubt(scout, (uint32_t)d + 1)) {
        Part part = scout->waiting[heap_pop(scout->largest).item];
        if (!settle(scout, &part, part_box(table, &part)) && scout->calls > 0 &&
            arrlen(scout->outline.parts) < MOST_KEPT && could_add(scout, &part))
            dive(scout, part, scout->directions[d]);
    }
}

Part *scout_outline(const Opener *opener, const ScoutDesc *desc) {
    if (!arrlen(desc->closed))
        return NULL;
    Scout scout = {opener, .outline = outline_start(), .calls = desc->calls};
    explore(&scout, desc);
    Part *parts = next_in_doubt(&scout, 0) < 0 ? NULL : g_steal_pointer(&scout.outline.parts);
    outline_finish(&scout.outline);
    arrfree(scout.waiting);
    arrfree(scout.largest);
    return parts;
}

// Depth first, through the parts whose bounds reach as far, the farthest first.
static bool reaches(const Opener *opener, Part top, Vec3 direction, double far, double speck) {
    const Table *table = opener->table;
    AUTO_ARRAY Part *stack = NULL;
    arrput(stack, top);
    for (int calls = 0; arrlen(stack) && calls < CALLS_A_SIDE;) {
        Part part = arrpop(stack);
        if (row_is_shape(&table->rows[part.row]) || box_longest(part_box(table, &part)) < speck)
            return true;
        Part children[TABLE_BODY_CALLS];
        int count = part_open(opener, &part, children);
        calls += count + 1;
        AUTO_ARRAY HeapEntry *nearest = NULL;
        for (int i = 0; i < count; i++) {
            double reach = part_support(table, &children[i], direction);
            if (reach >= far)
                heap_push(&nearest, -reach, (uint32_t)i);
        }
        while (arrlen(nearest))
            arrput(stack, children[heap_pop(nearest).item]);
    }
    return false;
}

bool scout_fills(const Opener *opener, Part part, Box box) {
    double slack = FILLED * box_longest(box);
    for (int side = 0; side < 6; side++) {
        Vec3 direction = vec_along(side / 2, side % 2 ? 1 : -1);
        if (!reaches(opener, part, direction, box_support(box, direction) - 0.75 * slack,
                     0.25 * slack))
            return false;
    }
    return true;
}
