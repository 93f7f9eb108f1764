#include "core/visibility/table/records.h"

#include <assert.h>
#include <string.h>

#include "core/base/math/box.h"
#include "core/scene/call/probe.h"

static_assert(KIND_RULE == ROW_RULE && KIND_BOX == ROW_BOX && KIND_DOT == ROW_DOT, "kinds agree");
static_assert(KIND_FRUSTUM == ROW_FRUSTUM && FLAG_TAPER_STEPS == TAPER_STEPS, "tapers agree");
static_assert(TABLE_BODY_CALLS < 1 << BODY_COUNT_BITS, "a body's count fits its field");
static_assert(2 * TABLE_BODY_CALLS <= CALL_PADDING, "passes read inside the padding");

// The least share of its caller's size at which a call is a chain's next link. It is less in a
// group, whose bounds also hold all that sticks out of its calls.
static const double LEAST_TAIL = 0.79, LEAST_GROUP_TAIL = 0.4;
// In points: no leaf is larger than the first, and a node up to the second is mostly small enough.
static const double LARGEST_LEAF = 100, LIKELY_LEAF = 4;

void record_matrix(vec4 texels[3], const Affine *matrix) {
    for (int i = 0; i < 3; i++) {
        Vec3 axis = matrix->axis[i];
        texels[i] =
            (vec4){(float)axis.x, (float)axis.y, (float)axis.z, (float)vec_get(matrix->origin, i)};
    }
}

double record_longest_side(const Affine *matrix, Box box) {
    Vec3 sides = vec_sub(box.high, box.low);
    double longest = 0;
    for (int i = 0; i < 3; i++)
        longest = fmax(longest, vec_length(matrix->axis[i]) * vec_get(sides, i));
    return longest;
}

// Rounds up.
static uint32_t log_field(double ratio, float steps, uint32_t mask) {
    return (uint32_t)fmin(fmax(ceil(log2(ratio) * steps - 1e-6), 0), mask);
}

uint32_t record_row_flags(const Table *table, const TableRow *row) {
    if (row->kind == ROW_FRUSTUM) {
        uint32_t steps = (uint32_t)lround(row->taper * TAPER_STEPS);
        return KIND_FRUSTUM | (steps & ((1U << FLAG_TAPER_BITS) - 1)) << FLAG_TAPER_SHIFT;
    }
    uint32_t flags =
        (uint32_t)row->kind | log_field(row->cull_scale, CULL_SCALE_STEPS, FLAG_CULL_SCALE_MASK)
                                  << FLAG_CULL_SCALE_SHIFT;
    flags |= row->never_point ? FLAG_NEVER_POINT : 0;
    double size = box_longest(row->bounds);
    double finest = size;
    FOR_EACH_ROW_CALL (call, table, row) {
        const TableRow *callee = &table->rows[call->row];
        if (callee->kind >= ROW_BOX &&
            callee->kind <= ROW_TRIANGLE) // is drawn as a point is, at any size
            finest = 0;
        else if (callee->kind == ROW_RULE)
            finest = fmin(finest, record_longest_side(&call->matrix, callee->bounds));
    }
    return flags | log_field(size / finest, FINEST_STEPS, FLAG_FINEST_MASK) << FLAG_FINEST_SHIFT;
}

uint32_t record_body(const TableBody *body) {
    return body->first_call << BODY_COUNT_BITS | body->call_count;
}

uint32_t record_carved(const Table *table, const TableBody *body) {
    uint32_t mask = 0;
    for (uint32_t c = 0; c < body->call_count; c++) {
        RowKind kind = table->rows[table->calls[body->first_call + c].row].kind;
        mask |= (uint32_t)(kind >= ROW_SPHERE && kind <= ROW_TRIANGLE) << c;
    }
    return mask;
}

// A field may scale a call to nothing in its typical place. A leaf that is taken for bare on that
// ground would be made anew in every frame, and never get the rounds that it needs.
static double share_of_caller(const Table *table, const TableRow *row, const TableCall *call) {
    enum { SAMPLES = 16 };
    Box bounds = table->rows[call->row].bounds;
    double longest = record_longest_side(&call->matrix, bounds);
    for (uint32_t sample = 0; call->located && sample < SAMPLES; sample++) {
        Affine matrix = table_sample_call(table, call, sample);
        longest = fmax(longest, record_longest_side(&matrix, bounds));
    }
    return longest / box_longest(row->bounds);
}

// Follows the largest calls down to a rule, through the groups of a body with many calls. Returns
// that rule's share of the row, or 0, and the number of the first call on the way.
static double share_of_tail(const Table *table, const TableRow *row, const TableBody *body,
                            uint32_t *number) {
    double largest = 0;
    for (uint32_t c = 0; c < body->call_count; c++) {
        const TableCall *call = &table->calls[body->first_call + c];
        double share =
            table->rows[call->row].kind <= ROW_RULE ? share_of_caller(table, row, call) : 0;
        *number = share > largest ? c : *number;
        largest = fmax(largest, share);
    }
    if (largest < LEAST_GROUP_TAIL)
        return 0;
    const TableRow *callee = &table->rows[table->calls[body->first_call + *number].row];
    uint32_t inner = 0;
    return callee->kind == ROW_RULE
               ? largest
               : largest * share_of_tail(table, callee, &table->bodies[callee->first_body], &inner);
}

// See shaders/live/relay.glsl.
static bool is_relay(const Table *table, const TableBody *body) {
    return table->motions.located && body->call_count == 1 &&
           table->rows[table->calls[body->first_call].row].kind <= ROW_RULE;
}

uint32_t record_tail(const Table *table, const TableRow *row, const TableBody *body) {
    uint32_t number = 0;
    if (is_relay(table, body))
        return 1;
    double least = row->kind == ROW_RULE ? LEAST_TAIL : LEAST_GROUP_TAIL;
    return share_of_tail(table, row, body, &number) >= least ? 1U << number : 0;
}

static double bare_size(const Table *table, const TableRow *row, const TableBody *body) {
    double size = LARGEST_LEAF;
    FOR_EACH_CALL (call, table, body) {
        const TableRow *callee = &table->rows[call->row];
        if (callee->kind == ROW_GROUP || callee->kind >= ROW_LINE || callee->never_point)
            return 0;
        if (callee->kind == ROW_RULE)
            size = fmin(size, 1 / share_of_caller(table, row, call));
    }
    return size;
}

BodyTraits record_body_traits(const Table *table, const TableRow *row, const TableBody *body) {
    double twig_size = INFINITY;
    FOR_EACH_CALL (call, table, body) {
        const TableRow *callee = &table->rows[call->row];
        // Of several bodies, the first is probably much like the others.
        double size =
            callee->body_count ? bare_size(table, callee, &table->bodies[callee->first_body]) : 0;
        twig_size = fmin(twig_size, fmin(size, LIKELY_LEAF) / share_of_caller(table, row, call));
    }
    return (BodyTraits){record_carved(table, body), record_tail(table, row, body),
                        (float)bare_size(table, row, body), (float)fmin(twig_size, LARGEST_LEAF)};
}

Affine record_inward(const TableRow *row) {
    Affine cube = affine_from_box(row->bounds);
    Affine inward = {.axis = {{1 / cube.axis[0].x, 0, 0},
                              {0, 1 / cube.axis[1].y, 0},
                              {0, 0, 1 / cube.axis[2].z}}};
    inward.origin = vec_scale(affine_vector(&inward, cube.origin), -1);
    return inward;
}

Affine record_motion_end(const Table *table, const Motion *motion) {
    Affine cube = affine_from_box(table->rows[table->calls[motion->call].row].bounds);
    return affine_compose(&table->motions.matrices[motion->after], &cube);
}

VariedRecord record_varied(const Table *table, const Motion *motion, const Affine *inward) {
    Vec3 center = affine_point(inward, motion->center);
    VariedRecord record = {.drawn = motion->drawn == MOTION_OWN_DRAW ? NONE : motion->drawn,
                           .pool = motion->pool,
                           .n = (uint32_t)motion->site.n,
                           .slack = !motion->jumps                                       ? 0
                                    : affine_equal(&motion->own_world, &AFFINE_IDENTITY) ? 1e-13F
                                                                                         : 1e-6F,
                           .spot = {(float)center.x, (float)center.y, (float)center.z,
                                    (float)motion->site.spot.level}};
    Affine end = record_motion_end(table, motion);
    record_matrix(record.end, &end);
    record_matrix(record.own_world, &motion->own_world);
    return record;
}

CallRecord record_call(const Table *table, const TableCall *call, const Affine *inward,
                       uint32_t row_flags) {
    const TableRow *callee = &table->rows[call->row];
    CallRecord record = {.flags = row_flags | (call->size_limited ? FLAG_SIZE_LIMITED : 0),
                         .seed_step = call->seeding.step,
                         .body_count = callee->body_count |
                                       (call->seeding.passes ? SEED_PASSES : 0) |
                                       (call->seeding.forgets ? SEED_FORGETS : 0)};
    if (callee->body_count > 0)
        record.body = callee->body_count > 1 ? callee->first_body
                                             : record_body(&table->bodies[callee->first_body]);
    Affine cube = affine_from_box(callee->bounds);
    Affine in_caller = call->varies ? table_motion(table, (uint32_t)(call - table->calls))->before
                                    : affine_compose(&call->matrix, &cube);
    Affine matrix = affine_compose(inward, &in_caller);
    record_matrix(record.matrix, &matrix);
    return record;
}

static uint32_t box_byte(double side, double (*to_whole)(double)) {
    return (uint32_t)fmin(fmax(to_whole((side / CALL_BOX_RANGE + 1) / 2 * UINT8_MAX), 0),
                          UINT8_MAX);
}

Box record_call_extent(const CallRecord *record, bool moves) {
    const vec4 *axes = record->matrix;
    Vec3 centre = {axes[0].w, axes[1].w, axes[2].w};
    Vec3 reach = moves ? (Vec3){INFINITY, INFINITY, INFINITY} : (Vec3){0};
    for (int i = 0; i < 3; i++)
        reach = vec_add(reach, (Vec3){fabsf(axes[i].x), fabsf(axes[i].y), fabsf(axes[i].z)});
    return (Box){vec_sub(centre, reach), vec_add(centre, reach)};
}

CallBox record_call_box(const CallRecord *record, bool moves) {
    Box extent = record_call_extent(record, moves);
    CallBox box = {0};
    for (int axis = 0; axis < 3; axis++) {
        box.low |= box_byte(vec_get(extent.low, axis), floor) << 8 * axis;
        box.high |= box_byte(vec_get(extent.high, axis), ceil) << 8 * axis;
    }
    return box;
}

static uint32_t pack_pair(float low, float high) {
    return (uint32_t)lroundf(fminf(fmaxf(low, 0), 1) * UINT16_MAX) |
           (uint32_t)lroundf(fminf(fmaxf(high, 0), 1) * UINT16_MAX) << 16;
}

// The shaders' first tint changes nothing.
static uint32_t tint_index(uint32_t tint) {
    return tint == TINT_ABSOLUTE ? NONE : tint == TINT_NONE ? 0 : tint + 1;
}

ColorRecord record_color(const Table *table, const TableCall *call) {
    return (ColorRecord){.tint = tint_index(call->tint),
                         .hue_saturation = pack_pair(call->color.hue, call->color.saturation),
                         .value_alpha = pack_pair(call->color.value, call->color.alpha),
                         .material = table->rows[call->row].material};
}

static vec4 join(const float three[3], float fourth) {
    return (vec4){three[0], three[1], three[2], fourth};
}

TintRecord record_tint(const Tint *tint) {
    return (TintRecord){join(tint->scale, tint->hue_shift), join(tint->offset, tint->hue_scale),
                        join(tint->low, tint->hue_offset),
                        join(tint->high, tint->random ? (float)tint->pool + 1 : 0)};
}

uint32_t record_float(double value) {
    float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

NodeRecord record_root(const Table *table, const Root *root, uint32_t row_flags) {
    const TableRow *row = &table->rows[root->row];
    Affine cube = affine_from_box(row->bounds);
    Affine matrix = affine_compose(&root->matrix, &cube);

    // A row's bounds may be of any size, so the matrix is brought near 1 once more.
    int octave = 0;
    (void)frexp(fmax(vec_length(matrix.origin), record_longest_side(&root->matrix, row->bounds)),
                &octave);
    matrix = affine_times(&matrix, ldexp(1, -octave));
    int exponent = (int)fmin(fmax(root->exponent + octave, -EXPONENT_LIMIT), EXPONENT_LIMIT);

    NodeRecord record = {
        .id = root->id,
        .body = row->body_count ? record_body(table_choose_body(table, row, root->seed)) : 0,
        .flags = row_flags | (uint32_t)exponent << FLAG_EXPONENT_SHIFT,
        .seed = root->seed,
        .hue_saturation = pack_pair(root->color.hue, root->color.saturation),
        .value_alpha = pack_pair(root->color.value, root->color.alpha),
        .call = (root->call == UINT32_MAX ? table->call_count : root->call) | root->level
                                                                                  << LEVEL_SHIFT,
    };
    record_matrix(record.matrix, &matrix);
    return record;
}
