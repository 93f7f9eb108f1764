// Opens the nodes that are too large for their distance from the eye.
#include "core/view/zoom/node_tree.h"
#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

// A node is opened when it is this many times as large as it is far.
static const double OPEN_RATIO = 8;
// The eye's own coordinates place it no better than this share of them.
static const double EYE_RESOLUTION = 1e-13;
// A child is placed in doubles unless it is smaller, and nearer, than this share of its parent.
static const double DOUBLES_SUFFICE = 1e-6;

// An eye inside an endless rule would open nodes for ever, so of those smaller than the distance to
// the target only MOST_SMALL are opened.
enum { MOST_SMALL = 96, MOST_NODES = 16 * MAX_ROOTS, MOST_PINNED = 1 << 14 };

typedef struct {
    RootFinder *finder;
    Affine view;
    Vec3 eye;
    double focus, resolution; // in the anchor's units
} Opening;

static void unpin_all(RootFinder *finder) {
    for (size_t i = 0; i < arrlenu(finder->pinned); i++)
        precise_finish(&finder->pinned[i].frame);
    arrfree(finder->pinned);
    hmfree(finder->pinned_index);
}

void root_finder_destroy(RootFinder *finder) {
    if (!finder)
        return;
    unpin_all(finder);
    precise_finish(&finder->from_world);
    chains_finish(&finder->chains);
    address_finish(&finder->anchor.address);
    address_finish(&finder->last.camera.at);
    arrfree(finder->nodes);
    arrfree(finder->kin);
    arrfree(finder->wanted);
    arrfree(finder->roots);
    arrfree(finder->opened_ids);
    free(finder);
}

static bool set_anchor(RootFinder *finder, const Address *address, double time, Error *err) {
    Chain chain;
    if (!chains_find(&finder->chains, address, &chain, err))
        return false;
    bool same = finder->anchor_stamp && address_equal(&finder->anchor.address, address);
    finder->moment_stamp += !same || time != finder->time;
    if (chain.bits != finder->anchor.bits || arrlen(finder->pinned) > MOST_PINNED)
        unpin_all(finder);
    bool stays = same && (!chain.moves || time == finder->time);
    finder->time = time;
    if (stays)
        return true;
    Address copy;
    if (!address_copy(&copy, address, err))
        return false;
    address_finish(&finder->anchor.address);
    finder->anchor = (Chain){copy, NULL, chain.end, chain.bits, chain.moves};
    finder->anchor_stamp = finder->moment_stamp;
    Precise to_world;
    precise_init(&to_world, chain.bits);
    chains_apply(&finder->chains, &chain, 0, time, &to_world);
    precise_finish(&finder->from_world);
    precise_init(&finder->from_world, chain.bits);
    precise_invert(&finder->from_world, &to_world);
    finder->to_world = precise_scaled_axes(&to_world);
    precise_finish(&to_world);
    return true;
}

static void work_out(RootFinder *finder, uint32_t node, Pinned *pinned) {
    Kinship kin = finder->kin[node];
    uint32_t call = finder->nodes[node].call;
    CallSite site;
    precise_set(&pinned->frame, &AFFINE_IDENTITY);
    if (kin.parent == STAGE_NONE) {
        precise_compose(&pinned->frame, &finder->from_world, &pinned->frame);
        return;
    }
    const Pinned *parent = &finder->pinned[finder->kin[kin.parent].pinned];
    if (scene_site(finder->scene, kin.body, call, &site)) {
        precise_compose(&pinned->frame, &finder->pinned[parent->basis].frame, &pinned->frame);
        chains_apply_call(&finder->chains, site, finder->time, &pinned->frame);
        return;
    }
    Affine frame;
    Tint tint;
    table_call_at(finder->table, call, finder->time, &frame, &tint);
    precise_set(&pinned->frame, &frame);
    precise_compose(&pinned->frame, &parent->frame, &pinned->frame);
}

static const Pinned *pin(RootFinder *finder, uint32_t node) {
    Kinship *kin = &finder->kin[node];
    uint32_t parent = kin->parent == STAGE_NONE ? STAGE_NONE : finder->kin[kin->parent].pinned;
    uint64_t key = (uint64_t)parent << 32 | finder->nodes[node].call;
    if (hmgeti(finder->pinned_index, key) < 0) {
        bool group = finder->table->rows[finder->nodes[node].row].kind == ROW_GROUP;
        Pinned fresh = {.basis = group && parent != STAGE_NONE ? finder->pinned[parent].basis
                                                               : arrcount(finder->pinned)};
        precise_init(&fresh.frame, finder->anchor.bits);
        hmput(finder->pinned_index, key, arrcount(finder->pinned));
        arrput(finder->pinned, fresh);
    }
    kin->pinned = hmget(finder->pinned_index, key);
    Pinned *pinned = &finder->pinned[kin->pinned];
    uint64_t stamp = kin->moves ? finder->moment_stamp : finder->anchor_stamp;
    if (pinned->stamp != stamp) {
        work_out(finder, node, pinned);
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

static void set_frame(Root *node, Scaled scaled) {
    node->frame = scaled.frame;
    node->exponent = scaled.exponent;
}

void stage_measure(const Table *table, const Root *node, double *size, double *distance) {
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
    RootFinder *finder = opening->finder;
    const Root *node = &finder->nodes[index];
    if (row_is_shape(&finder->table->rows[node->row]) || !(size > OPEN_RATIO * distance))
        return;
    double key = log2(size) -
                 greater(log2(greater(distance, 0)), log2(opening->resolution) - node->exponent);
    if (key > log2(OPEN_RATIO))
        heap_push(&finder->wanted, key, index);
}

static bool is_dropped(const RootFinder *finder, const Affine *view, const Root *node) {
    const Table *table = finder->table;
    Vec3 anchored = affine_pull_back(view, affine_vector(&node->frame, (Vec3){1, 1, 1}));
    double size = ldexp(vec_length(affine_vector(&finder->to_world.frame, anchored)),
                        node->exponent + finder->to_world.exponent);
    return size < table->min_size || (table->max_size > 0 && size > table->max_size);
}

static void add_child(Opening *opening, uint32_t parent_index, uint32_t body, uint32_t index) {
    RootFinder *finder = opening->finder;
    const Table *table = finder->table;
    const TableCall *call = &table->calls[index];
    const Root *parent = &finder->nodes[parent_index];
    bool group = table->rows[call->row].kind == ROW_GROUP;
    Root child = {.row = call->row,
                  .seed = group ? parent->seed : lineage_seed(parent->seed, call->ordinal),
                  .id = lineage_id(parent->id, index),
                  .color = parent->color,
                  .parent_id = parent->id,
                  .call = index};
    Affine frame = call->frame;
    if (call->moves || call->tint != TINT_NONE) {
        Tint tint;
        table_call_at(table, index, finder->time, &frame, &tint);
        child.color = tint_apply(&tint, parent->color, table->pool, child.seed);
    }
    frame = affine_compose(&parent->frame, &frame);
    set_frame(&child, scaled_from(&frame, parent->exponent));
    if (call->size_limited && is_dropped(finder, &opening->view, &child))
        return;
    bool lost = child.exponent - parent->exponent < log2(DOUBLES_SUFFICE);
    Kinship kin = {parent_index, body, STAGE_NONE, false,
                   finder->kin[parent_index].moves || call->moves};
    uint32_t node = arrcount(finder->nodes);
    arrput(finder->nodes, child);
    arrput(finder->kin, kin);
    if (lost)
        set_frame(&finder->nodes[node], in_view(opening, &pin(finder, node)->rounded));
    double size = 0;
    double distance = 0;
    stage_measure(table, &finder->nodes[node], &size, &distance);
    consider(opening, node, size, distance);
}

static void open_node(Opening *opening, uint32_t index) {
    RootFinder *finder = opening->finder;
    const Table *table = finder->table;
    set_frame(&finder->nodes[index], in_view(opening, &pin(finder, index)->rounded));
    finder->kin[index].opened = true;
    const Root *node = &finder->nodes[index];
    const TableBody *body = table_choose_body(table, &table->rows[node->row], node->seed);
    for (uint32_t i = 0; i < body->call_count; i++)
        add_child(opening, index, (uint32_t)(body - table->bodies), body->first_call + i);
}

static void add_top(Opening *opening) {
    RootFinder *finder = opening->finder;
    const Table *table = finder->table;
    arrsetlen(finder->nodes, 0);
    arrsetlen(finder->kin, 0);
    arrsetlen(finder->wanted, 0);
    arrput(finder->nodes, ((Root){.row = table->top_row,
                                  .seed = table->top_seed,
                                  .color = table->top_color,
                                  .call = UINT32_MAX}));
    arrput(finder->kin, ((Kinship){.parent = STAGE_NONE, .pinned = STAGE_NONE}));
    set_frame(&finder->nodes[0], in_view(opening, &pin(finder, 0)->rounded));
    double size = 0;
    double distance = 0;
    stage_measure(table, &finder->nodes[0], &size, &distance);
    consider(opening, 0, size, distance);
}

bool stage_open(RootFinder *finder, const Camera *camera, double time, Error *err) {
    Opening opening = {.finder = finder, .eye = camera->eye};
    if (!camera_view(camera, &opening.view, err) || !set_anchor(finder, &camera->at, time, err))
        return false;
    opening.view.origin = (Vec3){0, 0, 0};
    opening.focus = vec_length(vec_sub(camera->target, camera->eye));
    opening.resolution = EYE_RESOLUTION * greater(vec_largest(camera->eye), opening.focus);
    add_top(&opening);
    // Only a deep address needs more nodes than there may be roots; the farthest are then left out.
    size_t most = MAX_ROOTS;
    if (camera->at.length > MAX_ROOTS / (4 * TABLE_BODY_CALLS))
        most = (size_t)lesser(MOST_NODES, 4.0 * TABLE_BODY_CALLS * camera->at.length);
    int small = 0;
    while (arrlen(finder->wanted) && arrlenu(finder->nodes) + TABLE_BODY_CALLS <= most) {
        uint32_t index = heap_pop(finder->wanted).item;
        double size = 0;
        double distance = 0;
        stage_measure(finder->table, &finder->nodes[index], &size, &distance);
        if (ldexp(size, finder->nodes[index].exponent) >= opening.focus || small++ < MOST_SMALL)
            open_node(&opening, index);
    }
    return true;
}
