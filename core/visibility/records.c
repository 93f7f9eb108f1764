#include "core/visibility/records.h"

#include <assert.h>
#include <string.h>

#include "core/base/math/box.h"

static_assert(KIND_RULE == ROW_RULE && KIND_BOX == ROW_BOX && KIND_DOT == ROW_DOT, "kinds agree");
static_assert(TABLE_BODY_CALLS < 1 << BODY_COUNT_BITS, "a body's count fits its field");
static_assert(2 * TABLE_BODY_CALLS <= CALL_PADDING, "passes read inside the padding");

void record_matrix(vec4 texels[3], const Affine *matrix) {
    for (int i = 0; i < 3; i++) {
        Vec3 axis = matrix->axis[i];
        texels[i] =
            (vec4){(float)axis.x, (float)axis.y, (float)axis.z, (float)vec_get(matrix->origin, i)};
    }
}

static double longest_side(const Affine *matrix, Box box) {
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
    uint32_t flags =
        (uint32_t)row->kind | log_field(row->cull_scale, CULL_SCALE_STEPS, FLAG_CULL_SCALE_MASK)
                                  << FLAG_CULL_SCALE_SHIFT;
    flags |= row->never_point ? FLAG_NEVER_POINT : 0;
    double size = box_longest(row->bounds);
    double finest = size;
    FOR_EACH_ROW_CALL (call, table, row) {
        const TableRow *callee = &table->rows[call->row];
        flags |= callee->kind >= ROW_BOX ? FLAG_CALLS_PRIMITIVES : 0;
        if (callee->kind == ROW_BOX) // is drawn as a point is, at any size
            finest = 0;
        else if (callee->kind == ROW_RULE)
            finest = fmin(finest, longest_side(&call->matrix, callee->bounds));
    }
    return flags | log_field(size / finest, FINEST_STEPS, FLAG_FINEST_MASK) << FLAG_FINEST_SHIFT;
}

uint32_t record_body(const TableBody *body) {
    return body->first_call << BODY_COUNT_BITS | body->call_count;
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

VariedRecord record_varied(const Table *table, const Motion *motion) {
    VariedRecord record = {.drawn.x = motion->drawn == MOTION_OWN_DRAW ? NONE : motion->drawn};
    Affine end = record_motion_end(table, motion);
    record_matrix(record.end, &end);
    return record;
}

CallRecord record_call(const Table *table, const TableCall *call, const Affine *inward,
                       uint32_t row_flags) {
    const TableRow *callee = &table->rows[call->row];
    CallRecord record = {.flags = row_flags | (call->size_limited ? FLAG_SIZE_LIMITED : 0),
                         .ordinal = call->ordinal,
                         .body_count = callee->body_count};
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

static uint32_t pack_pair(float low, float high) {
    return (uint32_t)lroundf(fminf(fmaxf(low, 0), 1) * UINT16_MAX) |
           (uint32_t)lroundf(fminf(fmaxf(high, 0), 1) * UINT16_MAX) << 16;
}

// The shaders' first tint changes nothing.
static uint32_t tint_index(uint32_t tint) {
    return tint == TINT_ABSOLUTE ? NONE : tint == TINT_NONE ? 0 : tint + 1;
}

ColorRecord record_color(const TableCall *call) {
    return (ColorRecord){.tint = tint_index(call->tint),
                         .hue_saturation = pack_pair(call->color.hue, call->color.saturation),
                         .value_alpha = pack_pair(call->color.value, call->color.alpha)};
}

static vec4 join(const float three[3], float fourth) {
    return (vec4){three[0], three[1], three[2], fourth};
}

TintRecord record_tint(const Tint *tint) {
    return (TintRecord){join(tint->scale, tint->hue_shift), join(tint->offset, tint->hue_scale),
                        join(tint->low, tint->hue_offset), join(tint->high, tint->random ? 1 : 0)};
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
    (void)frexp(fmax(vec_length(matrix.origin), longest_side(&root->matrix, row->bounds)), &octave);
    matrix = affine_times(&matrix, ldexp(1, -octave));
    int exponent = (int)fmin(fmax(root->exponent + octave, -EXPONENT_LIMIT), EXPONENT_LIMIT);

    NodeRecord record = {
        .id = root->id,
        .body = row->body_count ? record_body(table_choose_body(table, row, root->seed)) : 0,
        .flags = row_flags | (uint32_t)exponent << FLAG_EXPONENT_SHIFT,
        .seed = root->seed,
        .hue_saturation = pack_pair(root->color.hue, root->color.saturation),
        .value_alpha = pack_pair(root->color.value, root->color.alpha),
        .call = root->call == UINT32_MAX ? table->call_count : root->call,
    };
    record_matrix(record.matrix, &matrix);
    return record;
}
