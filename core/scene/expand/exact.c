#include "core/scene/expand/exact.h"

#include <string.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/table/bvh.h"

// A solid that is smaller than this share of its coordinates has lost its shape to rounding.
static const double RESOLUTION = 1e-15;
static const double SMALLEST_OBJECT = 1e-30;

enum { RECENT_SHAPES = 512, MOST_COPIES = 64 };

typedef struct {
    Shape shape;
    Hsva color;
    uint32_t copies;
} Recent;

typedef struct {
    TableBuilder *builder;
    ExactResult *result;
    bool undrawn;
    uint32_t shapes;
    TableCall *calls; // kept aside, because a grid's row has calls of its own
    Box *boxes;
    Recent recent[RECENT_SHAPES];
} Collector;

static bool is_copy(const Recent *recent, const Shape *shape, Hsva color) {
    const Affine *frame = &recent->shape.frame;
    bool same = recent->shape.kind == shape->kind && recent->color.hue == color.hue &&
                recent->color.saturation == color.saturation &&
                recent->color.value == color.value &&
                vec_largest(vec_sub(frame->origin, shape->frame.origin)) == 0;
    for (int i = 0; same && i < 3; i++)
        same = vec_largest(vec_sub(frame->axis[i], shape->frame.axis[i])) == 0;
    return same;
}

// A rule that branches without moving makes one opaque shape a hundred thousand times. No copy
// hides another, so each would be drawn in full, to no effect.
static bool is_spare_copy(Collector *collector, const Shape *shape, Hsva color) {
    if (color.alpha < 1)
        return false;
    Vec3 corner = affine_point(&shape->frame, (Vec3){M_SQRT2, M_E, M_PI});
    float key = (float)vec_dot(corner, (Vec3){1, M_LN2, M_LN10}) + color.hue + color.value;
    uint32_t bits = 0;
    memcpy(&bits, &key, sizeof bits);
    Recent *recent = &collector->recent[lineage_mix(bits + shape->kind) % RECENT_SHAPES];
    if (!is_copy(recent, shape, color))
        *recent = (Recent){*shape, color, 0};
    return ++recent->copies > MOST_COPIES;
}

static void add_shape(Collector *collector, const Shape *shape, Hsva color) {
    double size = affine_largest_axis_entry(&shape->frame);
    double distance = vec_largest(shape->frame.origin);
    if (size + distance > SHAPE_MAX_COORDINATE) {
        collector->result->too_far++;
        return;
    }
    if (size < RESOLUTION * distance || size < SMALLEST_OBJECT ||
        is_spare_copy(collector, shape, color))
        return;
    uint32_t row = builder_shape_row(collector->builder, shape->kind);
    TableCall call = builder_plain_call(row, &shape->frame, collector->shapes++);
    call.tint = TINT_ABSOLUTE;
    call.color = color;
    Box box = shape_box(&collector->builder->table.rows[row], &shape->frame);
    if (!collector->undrawn) {
        arrput(collector->calls, call);
        arrput(collector->boxes, box);
    }
    if (shape->kind == ROW_DOT)
        box.low = box.high = box_center(box);
    collector->result->bounds = box_join(collector->result->bounds, box);
}

static float mix(float from, float to, float along) {
    return from + (to - from) * along;
}

static Hsva graded(const DeriveObject *mesh, float along) {
    Rgb from = paint_to_rgb(mesh->previous_paint);
    Rgb to = paint_to_rgb(mesh->paint);
    Paint paint =
        paint_from_rgb((Rgb){mix(from.red, to.red, along), mix(from.green, to.green, along),
                             mix(from.blue, to.blue, along)});
    paint.alpha = mesh->paint.alpha;
    return paint_to_hsva(paint);
}

// A triangle has one colour, so a wall whose ends differ visibly is cut into strips.
static int strips_for(const DeriveObject *mesh) {
    Rgb from = paint_to_rgb(mesh->previous_paint);
    Rgb to = paint_to_rgb(mesh->paint);
    Vec3 change = {to.red - from.red, to.green - from.green, to.blue - from.blue};
    return vec_largest(change) > 0.05 ? SHAPE_GRADED_STRIPS : 1;
}

static void add_mesh(Collector *collector, const DeriveObject *mesh) {
    bool roomy = collector->shapes < DERIVE_DEFAULT_BUDGET / 4;
    int strips = roomy ? strips_for(mesh) : 1;
    for (int strip = 0; strip < strips; strip++) {
        Shape triangles[SHAPE_STRIP_TRIANGLES];
        int count = shape_mesh_strip(&mesh->previous, &mesh->frame, strip, strips, triangles);
        Hsva color = graded(mesh, ((float)strip + 0.5F) / (float)strips);
        for (int i = 0; i < count; i++)
            add_shape(collector, &triangles[i], color);
    }
}

// Only meshes, which are many triangles each, can fill the table before the derivation's budget
// is spent.
static bool is_full(const Collector *collector) {
    return collector->shapes > 3 * DERIVE_DEFAULT_BUDGET / 2;
}

static bool collect(void *context, const DeriveObject *object, Error *err) {
    (void)err;
    Collector *collector = context;
    Hsva color = paint_to_hsva(object->paint);
    Shape shape;
    if (color.alpha <= 0 || is_full(collector))
        return true;
    if (object->primitive == PRIMITIVE_MESH)
        add_mesh(collector, object);
    else if (shape_of_primitive(object->rule, &object->frame, &shape))
        add_shape(collector, &shape, color);
    return true;
}

static void hang_under_top(Collector *collector) {
    TableBuilder *builder = collector->builder;
    Table *table = &builder->table;
    uint32_t count = arrcount(collector->calls);
    Box box = count ? BOX_EMPTY : BOX_UNIT;
    for (uint32_t i = 0; i < count; i++)
        box = box_join(box, collector->boxes[i]);

    // The many calls are not copied: the few of the grid go behind them.
    arrsetcap(collector->calls, table->call_count + count + count / 4 + TABLE_FAN);
    for (uint32_t i = 0; i < table->call_count; i++)
        arrput(collector->calls, table->calls[i]);
    for (uint32_t i = 0; i < table->body_count; i++)
        table->bodies[i].first_call += count;
    arrfree(table->calls);
    table->calls = collector->calls;
    table->call_count += count;
    collector->calls = NULL;

    table->top_row = builder_add_row(builder, ROW_GROUP);
    table->rows[table->top_row].bounds = shape_pad_bounds(box);
    builder_add_body(builder, table->top_row, UINT32_MAX, NO_SOURCE);
    table->bodies[table->body_count - 1] = (TableBody){UINT32_MAX, 0, count};
    grouping_split(builder, table->body_count - 1, collector->boxes, TABLE_FAN, NULL);
}

bool exact_build(const Grammar *grammar, const DeriveDesc *desc, bool undrawn,
                 TableBuilder *builder, ExactResult *result, Error *err) {
    *result = (ExactResult){.bounds = BOX_EMPTY};
    Collector collector = {.builder = builder, .result = result, .undrawn = undrawn};
    DeriveDesc collecting = *desc;
    collecting.context = &collector;
    collecting.object = collect;
    bool derived = derive_run(grammar, &collecting, &result->derived, err);
    if (is_full(&collector))
        result->derived.end = DERIVE_OVER_BUDGET;
    if (derived && result->derived.end != DERIVE_OVER_BUDGET)
        hang_under_top(&collector);
    arrfree(collector.calls);
    arrfree(collector.boxes);
    return derived;
}
