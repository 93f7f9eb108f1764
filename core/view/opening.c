// Opens the nodes that are too large for their distance from the eye.
#include "core/base/containers.h"
#include "core/scene/box.h"
#include "core/view/stage_parts.h"

// A node is opened when it is this many times as large as it is far.
static const double OPEN_RATIO = 8;
// The eye's own coordinates place it no better than this share of them.
static const double EYE_RESOLUTION = 1e-13;
// A child is placed in doubles unless it is smaller, and nearer, than this share of its parent.
static const double DOUBLES_SUFFICE = 1e-6;

// An eye inside an endless rule would open nodes for ever, so of those smaller than the distance to
// the target only MOST_SMALL are opened.
enum { MOST_SMALL = 96, MOST_NODES = 16 * STAGE_MAX_ROOTS, MOST_PINNED = 1 << 14 };

typedef struct {
    Stage *stage;
    Affine view;
    Vec3 eye;
    double focus, resolution; // in the anchor's units
} Opening;

static void unpin_all(Stage *stage) {
    for (size_t i = 0; i < arrlenu(stage->pinned); i++)
        precise_finish(&stage->pinned[i].frame);
    arrfree(stage->pinned);
    hmfree(stage->pinned_index);
}

void stage_destroy(Stage *stage) {
    if (!stage)
        return;
    unpin_all(stage);
    precise_finish(&stage->from_world);
    chains_finish(&stage->chains);
    address_finish(&stage->anchor.address);
    address_finish(&stage->last.camera.at);
    arrfree(stage->nodes);
    arrfree(stage->kin);
    arrfree(stage->wanted);
    arrfree(stage->roots);
    arrfree(stage->opened_ids);
    free(stage);
}

static bool set_anchor(Stage *stage, const Address *address, double time, Error *err) {
    Chain chain;
    if (!chains_find(&stage->chains, address, &chain, err))
        return false;
    bool same = stage->anchor_stamp && address_equal(&stage->anchor.address, address);
    stage->moment_stamp += !same || time != stage->time;
    if (chain.bits != stage->anchor.bits || arrlen(stage->pinned) > MOST_PINNED)
        unpin_all(stage);
    bool stays = same && (!chain.moves || time == stage->time);
    stage->time = time;
    if (stays)
        return true;
    Address copy;
    if (!address_copy(&copy, address, err))
        return false;
    address_finish(&stage->anchor.address);
    stage->anchor = (Chain){copy, NULL, chain.end, chain.bits, chain.moves};
    stage->anchor_stamp = stage->moment_stamp;
    Precise to_world;
    precise_init(&to_world, chain.bits);
    chains_apply(&stage->chains, &chain, 0, time, &to_world);
    precise_finish(&stage->from_world);
    precise_init(&stage->from_world, chain.bits);
    precise_invert(&stage->from_world, &to_world);
    stage->to_world = precise_scaled_axes(&to_world);
    precise_finish(&to_world);
    return true;
}

static void work_out(Stage *stage, uint32_t node, Pinned *pinned) {
    Kinship kin = stage->kin[node];
    uint32_t call = stage->nodes[node].call;
    CallSite site;
    precise_set(&pinned->frame, &AFFINE_IDENTITY);
    if (kin.parent == STAGE_NONE) {
        precise_compose(&pinned->frame, &stage->from_world, &pinned->frame);
        return;
    }
    const Pinned *parent = &stage->pinned[stage->kin[kin.parent].pinned];
    if (scene_site(stage->scene, kin.body, call, &site)) {
        precise_compose(&pinned->frame, &stage->pinned[parent->basis].frame, &pinned->frame);
        chains_apply_call(&stage->chains, site, stage->time, &pinned->frame);
        return;
    }
    Affine frame;
    Tint tint;
    table_call_at(stage->table, call, stage->time, &frame, &tint);
    precise_set(&pinned->frame, &frame);
    precise_compose(&pinned->frame, &parent->frame, &pinned->frame);
}

static const Pinned *pin(Stage *stage, uint32_t node) {
    Kinship *kin = &stage->kin[node];
    uint32_t parent = kin->parent == STAGE_NONE ? STAGE_NONE : stage->kin[kin->parent].pinned;
    uint64_t key = (uint64_t)parent << 32 | stage->nodes[node].call;
    if (hmgeti(stage->pinned_index, key) < 0) {
        bool group = stage->table->rows[stage->nodes[node].row].kind == ROW_GROUP;
        Pinned fresh = {.basis = group && parent != STAGE_NONE ? stage->pinned[parent].basis
                                                               : arrcount(stage->pinned)};
        precise_init(&fresh.frame, stage->anchor.bits);
        hmput(stage->pinned_index, key, arrcount(stage->pinned));
        arrput(stage->pinned, fresh);
    }
    kin->pinned = hmget(stage->pinned_index, key);
    Pinned *pinned = &stage->pinned[kin->pinned];
    uint64_t stamp = kin->moves ? stage->moment_stamp : stage->anchor_stamp;
    if (pinned->stamp != stamp) {
        work_out(stage, node, pinned);
        pinned->rounded = precise_scaled(&pinned->frame);
        pinned->stamp = stamp;
    }
    return pinned;
}

static Scaled in_view(const Opening *opening, const Scaled *anchored) {
    int eye_exponent = 0;
    (void)frexp(vec_largest(opening->eye), &eye_exponent);
    int exponent = anchored->exponent > eye_exponent ? anchored->exponent : eye_exponent;
    Affine frame = affine_times(&anchored->frame, ldexp(1, anchored->exponent - exponent));
    frame.origin = vec_sub(frame.origin, vec_scale(opening->eye, ldexp(1, -exponent)));
    frame = affine_compose(&opening->view, &frame);
    return scaled_from(&frame, exponent);
}

static void set_frame(StageRoot *node, Scaled scaled) {
    node->frame = scaled.frame;
    node->exponent = scaled.exponent;
}

void stage_measure(const Table *table, const StageRoot *node, double *size, double *distance) {
    const TableRow *row = &table->rows[node->row];
    Box box = box_around(box_center(row->bounds), vec_scale(box_half(row->bounds), row->reach));
    Vec3 half = box_half(box);
    const Vec3 *axis = node->frame.axis;
    *size = 2 * sqrt(vec_dot(axis[0], axis[0]) * half.x * half.x +
                     vec_dot(axis[1], axis[1]) * half.y * half.y +
                     vec_dot(axis[2], axis[2]) * half.z * half.z);
    *distance = vec_length(affine_point(&node->frame, box_center(box))) - *size / 2;
    Affine inverse;
    if (*distance < *size / OPEN_RATIO && affine_invert(&node->frame, &inverse)) {
        Vec3 nearest = vec_greater(box.low, vec_lesser(inverse.origin, box.high));
        *distance = vec_length(affine_vector(&node->frame, vec_sub(nearest, inverse.origin)));
    }
}

// Larger nodes go first among those around the eye, by a key that cannot overflow.
static void consider(Opening *opening, uint32_t index, double size, double distance) {
    Stage *stage = opening->stage;
    const StageRoot *node = &stage->nodes[index];
    if (row_is_shape(&stage->table->rows[node->row]) || !(size > OPEN_RATIO * distance))
        return;
    double key = log2(size) -
                 greater(log2(greater(distance, 0)), log2(opening->resolution) - node->exponent);
    if (key > log2(OPEN_RATIO))
        ranking_push(&stage->wanted, key, index);
}

static bool is_dropped(const Stage *stage, const Affine *view, const StageRoot *node) {
    const Table *table = stage->table;
    Vec3 anchored = affine_pull_back(view, affine_vector(&node->frame, (Vec3){1, 1, 1}));
    double size = ldexp(vec_length(affine_vector(&stage->to_world.frame, anchored)),
                        node->exponent + stage->to_world.exponent);
    return size < table->min_size || (table->max_size > 0 && size > table->max_size);
}

static void add_child(Opening *opening, uint32_t parent_index, uint32_t body, uint32_t index) {
    Stage *stage = opening->stage;
    const Table *table = stage->table;
    const TableCall *call = &table->calls[index];
    const StageRoot *parent = &stage->nodes[parent_index];
    bool group = table->rows[call->row].kind == ROW_GROUP;
    StageRoot child = {.row = call->row,
                       .seed = group ? parent->seed : lineage_seed(parent->seed, call->ordinal),
                       .id = lineage_id(parent->id, index),
                       .color = parent->color,
                       .parent_id = parent->id,
                       .call = index};
    Affine frame = call->frame;
    if (call->moves || call->tint != TINT_NONE) {
        Tint tint;
        table_call_at(table, index, stage->time, &frame, &tint);
        child.color = tint_apply(&tint, parent->color, table->pool, child.seed);
    }
    frame = affine_compose(&parent->frame, &frame);
    set_frame(&child, scaled_from(&frame, parent->exponent));
    if (call->size_limited && is_dropped(stage, &opening->view, &child))
        return;
    bool lost = child.exponent - parent->exponent < log2(DOUBLES_SUFFICE);
    Kinship kin = {parent_index, body, STAGE_NONE, false,
                   stage->kin[parent_index].moves || call->moves};
    uint32_t node = arrcount(stage->nodes);
    arrput(stage->nodes, child);
    arrput(stage->kin, kin);
    if (lost)
        set_frame(&stage->nodes[node], in_view(opening, &pin(stage, node)->rounded));
    double size = 0;
    double distance = 0;
    stage_measure(table, &stage->nodes[node], &size, &distance);
    consider(opening, node, size, distance);
}

static void open_node(Opening *opening, uint32_t index) {
    Stage *stage = opening->stage;
    const Table *table = stage->table;
    set_frame(&stage->nodes[index], in_view(opening, &pin(stage, index)->rounded));
    stage->kin[index].opened = true;
    const StageRoot *node = &stage->nodes[index];
    const TableBody *body = table_choose_body(table, &table->rows[node->row], node->seed);
    for (uint32_t i = 0; i < body->call_count; i++)
        add_child(opening, index, (uint32_t)(body - table->bodies), body->first_call + i);
}

static void add_top(Opening *opening) {
    Stage *stage = opening->stage;
    const Table *table = stage->table;
    arrsetlen(stage->nodes, 0);
    arrsetlen(stage->kin, 0);
    arrsetlen(stage->wanted, 0);
    arrput(stage->nodes, ((StageRoot){.row = table->top_row,
                                      .seed = table->top_seed,
                                      .color = table->top_color,
                                      .call = UINT32_MAX}));
    arrput(stage->kin, ((Kinship){.parent = STAGE_NONE, .pinned = STAGE_NONE}));
    set_frame(&stage->nodes[0], in_view(opening, &pin(stage, 0)->rounded));
    double size = 0;
    double distance = 0;
    stage_measure(table, &stage->nodes[0], &size, &distance);
    consider(opening, 0, size, distance);
}

bool stage_open(Stage *stage, const Camera *camera, double time, Error *err) {
    Opening opening = {.stage = stage, .eye = camera->eye};
    if (!stage_view_of(camera, &opening.view, err) || !scene_cover_time(stage->scene, time, err) ||
        !set_anchor(stage, &camera->at, time, err))
        return false;
    opening.view.origin = (Vec3){0, 0, 0};
    opening.focus = vec_length(vec_sub(camera->target, camera->eye));
    opening.resolution = EYE_RESOLUTION * greater(vec_largest(camera->eye), opening.focus);
    add_top(&opening);
    // Only a deep address needs more nodes than there may be roots; the farthest are then left out.
    size_t most = STAGE_MAX_ROOTS;
    if (camera->at.length > STAGE_MAX_ROOTS / (4 * TABLE_BODY_CALLS))
        most = (size_t)lesser(MOST_NODES, 4.0 * TABLE_BODY_CALLS * camera->at.length);
    int small = 0;
    while (arrlen(stage->wanted) && arrlenu(stage->nodes) + TABLE_BODY_CALLS <= most) {
        uint32_t index = ranking_pop(stage->wanted).item;
        double size = 0;
        double distance = 0;
        stage_measure(stage->table, &stage->nodes[index], &size, &distance);
        if (ldexp(size, stage->nodes[index].exponent) >= opening.focus || small++ < MOST_SMALL)
            open_node(&opening, index);
    }
    return true;
}
