#include "core/scene/table/bvh.h"

#include <stdlib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"

// In a body of up to THOROUGH_BODY calls, every way to halve up to THOROUGH_RANGE of them is tried.
enum { THOROUGH_BODY = 1 << 17, THOROUGH_RANGE = 64, MOST_PARTS = TABLE_FAN + 1 };

typedef struct {
    double center[3];
    uint32_t index; // among the body's calls, as they were
} Item;

typedef struct {
    Item *items;
    uint32_t count;
} Range;

typedef struct {
    Range list[MOST_PARTS];
    int count;
} Parts;

typedef struct {
    TableBuilder *builder;
    const Box *boxes;
    Item *items;
    uint32_t first_call;
    BodySource source;
    bool thorough;
} Splitter;

// A group row, with its matrix and box as the body that is being split sees them.
typedef struct {
    uint32_t row;
    Affine matrix;
    Box box;
} Group;

static void swap(Item *a, Item *b) {
    Item held = *a;
    *a = *b;
    *b = held;
}

// Ties go to the next axes, so that a cut through a lattice leaves compact halves.
static bool precedes(const Item *a, const Item *b, int axis) {
    for (int i = 0; i < 3; i++, axis = axis == 2 ? 0 : axis + 1)
        if (a->center[axis] != b->center[axis])
            return a->center[axis] < b->center[axis];
    return a->index < b->index;
}

// Quickselect: brings the first `cut` items along an axis to the front.
static void select_front(Range range, uint32_t cut, int axis) {
    Item *items = range.items;
    for (int64_t low = 0, high = (int64_t)range.count - 1; low < high;) {
        Item pivot = items[low + hash_mix((uint32_t)(low * 31 + high)) % (high - low + 1)];
        int64_t i = low;
        int64_t j = high;
        while (i <= j) {
            while (precedes(&items[i], &pivot, axis))
                i++;
            while (precedes(&pivot, &items[j], axis))
                j--;
            if (i <= j)
                swap(&items[i++], &items[j--]);
        }
        if (cut <= j)
            high = j;
        else if (cut > i)
            low = i;
        else
            return;
    }
}

static Box range_box(const Splitter *splitter, Range range) {
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < range.count; i++)
        box = box_join(box, splitter->boxes[range.items[i].index]);
    return box;
}

static Box range_centers(Range range) {
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < range.count; i++) {
        const double *center = range.items[i].center;
        Vec3 point = {center[0], center[1], center[2]};
        box = box_join(box, (Box){point, point});
    }
    return box;
}

static Range front(Range range, uint32_t cut) {
    return (Range){range.items, cut};
}

static Range back(Range range, uint32_t cut) {
    return (Range){range.items + cut, range.count - cut};
}

// How much of a picture a range covers, times what it costs to open.
static double range_cost(const Splitter *splitter, Range range) {
    Vec3 half = box_half(range_box(splitter, range));
    double area = half.x * half.y + half.y * half.z + half.z * half.x;
    return (area + 0.1 * vec_dot(half, half)) * range.count;
}

// Cuts the range so that one side has `full` items. Returns the length of the front.
static uint32_t halve(const Splitter *splitter, Range range, uint32_t full) {
    Vec3 spread = box_half(range_centers(range));
    int best_axis = spread.x >= greater(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    uint32_t best_cut = full;
    double least = INFINITY;
    int ways = !splitter->thorough || range.count > THOROUGH_RANGE ? 0
               : 2 * full == range.count                           ? 3
                                                                   : 6;
    for (int way = 0; way < ways; way++) {
        uint32_t cut = way < 3 ? full : range.count - full;
        select_front(range, cut, way % 3);
        double cost =
            range_cost(splitter, front(range, cut)) + range_cost(splitter, back(range, cut));
        if (cost < least) {
            least = cost;
            best_cut = cut;
            best_axis = way % 3;
        }
    }
    select_front(range, best_cut, best_axis);
    return best_cut;
}

// Every part but one has `unit` items, which keeps the groups full and so few.
static void divide(const Splitter *splitter, Range range, uint32_t unit, Parts *parts) {
    if (range.count <= unit) {
        parts->list[parts->count++] = range;
        return;
    }
    uint32_t count = (range.count + unit - 1) / unit;
    uint32_t cut = halve(splitter, range, count / 2 * unit);
    divide(splitter, front(range, cut), unit, parts);
    divide(splitter, back(range, cut), unit, parts);
}

// A floor among pebbles would swell every group above it. Brings a few such items to the front.
static uint32_t peel_large(const Splitter *splitter, Range range) {
    double limit = box_longest(range_box(splitter, range)) / 2;
    uint32_t large = 0;
    for (uint32_t i = 0; i < range.count; i++)
        if (box_longest(splitter->boxes[range.items[i].index]) > limit)
            swap(&range.items[large++], &range.items[i]);
    return large <= range.count / TABLE_FAN ? large : 0;
}

static uint32_t unit_for(uint32_t count) {
    uint32_t unit = TABLE_FAN;
    while (count > unit * TABLE_FAN)
        unit *= TABLE_FAN;
    return unit;
}

static Parts plan_parts(const Splitter *splitter, Range range) {
    Parts parts = {0};
    uint32_t large = range.count > TABLE_FAN * TABLE_FAN ? peel_large(splitter, range) : 0;
    Range rest = back(range, large);
    uint32_t unit = unit_for(rest.count);
    if (large)
        parts.list[parts.count++] = front(range, large);
    if (large && rest.count > unit * (TABLE_FAN - 1))
        parts.list[parts.count++] = rest;
    else
        divide(splitter, rest, unit, &parts);
    return parts;
}

// A group's matrix is fitted to its box, so that its calls keep their precision in floats. The
// scale is a power of two, which rounds nothing.
static Group open_group(Splitter *splitter, Box box) {
    int exponent = 0;
    (void)frexp(box_longest(shape_pad_bounds(box)), &exponent);
    Group group = {builder_add_row(splitter->builder, ROW_GROUP),
                   affine_times(&AFFINE_IDENTITY, ldexp(1, exponent)), box};
    group.matrix.origin = box_center(box);
    Vec3 half = vec_scale(box_half(box), ldexp(1, -exponent));
    splitter->builder->table.rows[group.row].bounds =
        shape_pad_bounds(box_around((Vec3){0, 0, 0}, half));
    builder_add_body(splitter->builder, group.row, UINT32_MAX, splitter->source);
    return group;
}

static Affine seen_from(const Affine *group, Affine matrix) {
    matrix.origin = vec_sub(matrix.origin, group->origin);
    return affine_times(&matrix, 1 / group->axis[0].x);
}

// The calls stay where they are until the order is final.
static Group make_leaf(Splitter *splitter, Range range) {
    Group group = open_group(splitter, range_box(splitter, range));
    Table *table = &splitter->builder->table;
    TableBody *body = &table->bodies[table->body_count - 1];
    body->first_call = splitter->first_call + (uint32_t)(range.items - splitter->items);
    body->call_count = range.count;
    for (uint32_t i = 0; i < range.count; i++) {
        uint32_t index = splitter->first_call + range.items[i].index;
        TableCall *call = &table->calls[index];
        call->matrix = seen_from(&group.matrix, call->matrix);
        if (!call->moves)
            continue;
        Motion *motion = &table->motions.records[motion_index(&table->motions, index)];
        motion->before = seen_from(&group.matrix, motion->before);
        motion->center = seen_from(&group.matrix, (Affine){.origin = motion->center}).origin;
    }
    return group;
}

static Group make_group(Splitter *splitter, Range range);

static int make_children(Splitter *splitter, Range range, Group children[MOST_PARTS]) {
    Parts parts = plan_parts(splitter, range);
    for (int i = 0; i < parts.count; i++)
        children[i] = make_group(splitter, parts.list[i]);
    return parts.count;
}

static Group make_group(Splitter *splitter, Range range) {
    if (range.count <= TABLE_FAN)
        return make_leaf(splitter, range);
    Group children[MOST_PARTS];
    int count = make_children(splitter, range, children);
    Box box = BOX_EMPTY;
    for (int i = 0; i < count; i++)
        box = box_join(box, children[i].box);
    Group group = open_group(splitter, box);
    for (int i = 0; i < count; i++) {
        Affine matrix = seen_from(&group.matrix, children[i].matrix);
        TableCall call = builder_passing_call(children[i].row, &matrix, 0);
        builder_add_call(splitter->builder, &call);
    }
    return group;
}

static void hang_groups(Splitter *splitter, uint32_t body, Range range) {
    Group children[MOST_PARTS];
    int count = make_children(splitter, range, children);
    Table *table = &splitter->builder->table;
    table->bodies[body].first_call = table->call_count;
    table->bodies[body].call_count = (uint32_t)count;
    for (int i = 0; i < count; i++, table->call_count++)
        arrput(table->calls, builder_passing_call(children[i].row, &children[i].matrix, 0));
}

// Runs are counted from the body's first call, so the short one must come last.
static void order_runs(const Splitter *splitter, Range range) {
    Parts parts = {0};
    divide(splitter, range, TABLE_FAN, &parts);
    Item ordered[TABLE_BODY_CALLS];
    uint32_t next_full = 0;
    for (int i = 0; i < parts.count; i++) {
        Range run = parts.list[i];
        bool full = run.count == TABLE_FAN;
        memcpy(&ordered[full ? next_full : range.count - run.count], run.items,
               run.count * sizeof(Item));
        next_full += full ? TABLE_FAN : 0;
    }
    memcpy(range.items, ordered, range.count * sizeof(Item));
}

// In place, cycle by cycle, since the calls are most of a large scene's memory.
static void reorder_calls(TableCall *calls, Range range) {
    for (uint32_t start = 0; start < range.count; start++) {
        TableCall held = calls[start];
        for (uint32_t at = start; range.items[at].index != at;) {
            uint32_t from = range.items[at].index;
            calls[at] = from == start ? held : calls[from];
            range.items[at].index = at;
            at = from;
        }
    }
}

// moved[c], unless `moved` is NULL, becomes the new index of call c.
static void split(TableBuilder *builder, uint32_t body, const Box *boxes, uint32_t most,
                  uint32_t *moved) {
    TableBody whole = builder->table.bodies[body];
    Range range = {NULL, whole.call_count};
    if (range.count <= TABLE_FAN)
        return;
    arrsetcap(range.items, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        Vec3 center = box_center(boxes[i]);
        arrput(range.items, ((Item){{center.x, center.y, center.z}, i}));
    }
    Splitter splitter = {builder,
                         boxes,
                         range.items,
                         whole.first_call,
                         builder->sources[body],
                         range.count <= THOROUGH_BODY};
    if (range.count <= most)
        order_runs(&splitter, range);
    else
        hang_groups(&splitter, body, range);
    for (uint32_t i = 0; moved && i < range.count; i++)
        moved[whole.first_call + range.items[i].index] = whole.first_call + i;
    reorder_calls(&builder->table.calls[whole.first_call], range);
    arrfree(range.items);
}

void bvh_split(TableBuilder *builder, uint32_t body, const Box *boxes) {
    split(builder, body, boxes, TABLE_FAN, NULL);
}

static int compare_motions(const void *a, const void *b) {
    uint32_t first = ((const Motion *)a)->call;
    uint32_t second = ((const Motion *)b)->call;
    return (first > second) - (first < second);
}

void bvh_split_all(TableBuilder *builder, const Box *boxes) {
    Table *table = &builder->table;
    AUTO_ARRAY uint32_t *moved = NULL;
    for (uint32_t call = 0; call < table->call_count; call++)
        arrput(moved, call);
    for (uint32_t body = 0, count = table->body_count; body < count; body++)
        split(builder, body, boxes + table->bodies[body].first_call, TABLE_BODY_CALLS, moved);
    for (uint32_t i = 0; moved && i < table->motions.record_count; i++)
        table->motions.records[i].call = moved[table->motions.records[i].call];
    if (table->motions.record_count)
        qsort(table->motions.records, table->motions.record_count, sizeof(Motion), compare_motions);
}
