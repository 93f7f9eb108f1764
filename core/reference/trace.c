#include "core/reference/trace.h"

#include <stb_ds.h>
#include <stdlib.h>

#include "shaders/layout.h"

// Of one bundle. Every object of the largest exact scene may lie behind the same pixel.
enum { MAX_VISITS = 1 << 23, MAX_WAITING = 1 << 19 };

struct TraceNode {
    Affine frame;            // to view space, in the root's units
    Vec3 centre;             // of its bounds
    double distance, radius; // of a ball that holds all below it
    double longest;          // side of its bounds
    RaySet rays;
    Hsva color;
    uint32_t row, seed;
    int exponent;
};

static void fit_ball(TraceNode *node, const TableRow *row) {
    Vec3 half = vec_scale(vec_sub(row->bounds.high, row->bounds.low), 0.5);
    Vec3 x = vec_scale(node->frame.axis[0], half.x), y = vec_scale(node->frame.axis[1], half.y),
         z = vec_scale(node->frame.axis[2], half.z);
    double xx = vec_dot(x, x), yy = vec_dot(y, y), zz = vec_dot(z, z);
    double skew = fabs(vec_dot(x, y)) + fabs(vec_dot(y, z)) + fabs(vec_dot(z, x));
    double most = xx > yy ? xx : yy;
    node->centre = affine_point(&node->frame, vec_add(row->bounds.low, half));
    node->distance = vec_length(node->centre);
    node->radius = row->reach * sqrt(xx + yy + zz + 2 * skew);
    node->longest = 2 * sqrt(most > zz ? most : zz);
}

static int compare_roots(const void *first, const void *second) {
    const TraceNode *a = first, *b = second;
    double distance = ldexp(a->distance, a->exponent - b->exponent);
    return (distance > b->distance) - (distance < b->distance);
}

void tracer_init(Tracer *tracer) {
    tracer->roots = NULL;
    for (size_t i = 0; i < tracer->view->root_count; i++) {
        const Root *root = &tracer->view->roots[i];
        TraceNode node = {.frame = root->frame,
                          .color = root->color,
                          .row = root->row,
                          .seed = root->seed,
                          .exponent = root->exponent};
        fit_ball(&node, &tracer->table->rows[node.row]);
        arrput(tracer->roots, node);
    }
    if (tracer->roots)
        qsort(tracer->roots, arrlenu(tracer->roots), sizeof *tracer->roots, compare_roots);
}

void tracer_finish(Tracer *tracer) {
    arrfree(tracer->roots);
}

void walk_finish(Walk *walk) {
    bundle_finish(&walk->bundle);
    arrfree(walk->stack);
}

static Hsva tinted(const Table *table, uint32_t tint, Hsva color, uint32_t seed) {
    return tint == TINT_NONE ? color : tint_apply(&table->tints[tint], color, table->pool, seed);
}

static bool is_point(const Lens *lens, const TraceNode *node) {
    if (node->distance == 0)
        return false;
    Vec3 direction = vec_scale(node->centre, 1 / node->distance);
    return node->longest <= POINT_PIXELS * lens_pixel_width(lens, direction, node->distance);
}

static bool is_outside_size_limits(const Tracer *tracer, const TraceNode *node) {
    const ViewRoots *view = tracer->view;
    Vec3 diagonal = affine_vector(&view->to_world, affine_vector(&node->frame, (Vec3){1, 1, 1}));
    double size = ldexp(vec_length(diagonal), node->exponent + view->world_exponent);
    return size < tracer->table->min_size ||
           (tracer->table->max_size > 0 && size > tracer->table->max_size);
}

static void draw(const Tracer *tracer, Bundle *bundle, const TraceNode *node) {
    const TableRow *row = &tracer->table->rows[node->row];
    Hsva color = node->color;
    if (row->kind == ROW_RULE)
        color = tinted(tracer->table, row->point_tint, color, node->seed);
    RayShape shape;
    if (color.alpha <= 0 || !shape_init(&shape, row, &node->frame))
        return;
    if (tracer->opaque)
        color.alpha = 1;
    FOR_EACH_RAY (i, node->rays) {
        double distance = shape_distance(&shape, &tracer->lens, &bundle->rays[i]);
        if (distance >= bundle->limit[i])
            continue;
        Vec3 normal = shape_normal(&shape, &bundle->rays[i], distance);
        bundle_add_hit(bundle, i, (Hit){distance, node->exponent, normal, color});
    }
}

// Keeps the stack's entries from `first` on sorted, with the nearest on top.
static void push_sorted(Walk *walk, size_t first, const TraceNode *node) {
    size_t place = arrlenu(walk->stack);
    arrput(walk->stack, *node);
    for (; place > first && walk->stack[place - 1].distance < node->distance; place--)
        walk->stack[place] = walk->stack[place - 1];
    walk->stack[place] = *node;
}

static void push_children(const Tracer *tracer, Walk *walk, const TraceNode *node) {
    const Table *table = tracer->table;
    const TableBody *body = table_choose_body(table, &table->rows[node->row], node->seed);
    size_t first = arrlenu(walk->stack);
    for (uint32_t i = 0; i < body->call_count; i++) {
        const TableCall *call = &table->calls[body->first_call + i];
        const TableRow *row = &table->rows[call->row];
        TraceNode child;
        child.frame = affine_compose(&node->frame, &call->frame);
        child.exponent = node->exponent;
        fit_ball(&child, row);
        if (!bundle_cone_meets(&walk->bundle, child.centre, child.radius, child.exponent))
            continue;
        child.rays = bundle_meet_ball(&walk->bundle, node->rays, child.centre, child.radius);
        if (!child.rays || (call->size_limited && is_outside_size_limits(tracer, &child)))
            continue;
        child.row = call->row;
        child.seed = row->kind == ROW_GROUP ? node->seed : lineage_seed(node->seed, call->ordinal);
        child.color = call->tint == TINT_ABSOLUTE
                          ? call->color
                          : tinted(table, call->tint, node->color, child.seed);
        push_sorted(walk, first, &child);
    }
}

static RaySet rays_in_reach(const Bundle *bundle, const TableRow *row, const TraceNode *node) {
    Vec3 half = vec_scale(vec_sub(row->bounds.high, row->bounds.low), 0.5 * row->reach);
    const Vec3 *axis = node->frame.axis;
    Affine box = {
        {vec_scale(axis[0], half.x), vec_scale(axis[1], half.y), vec_scale(axis[2], half.z)},
        node->centre};
    return bundle_meet_box(bundle, node->rays, &box, node->distance + node->radius);
}

static void visit(const Tracer *tracer, Walk *walk, TraceNode *node) {
    const TableRow *row = &tracer->table->rows[node->row];
    // Nearer nodes have been drawn since this one was pushed.
    node->rays = bundle_meet_ball(&walk->bundle, node->rays, node->centre, node->radius);
    if (!node->rays)
        return;
    if (row->kind != ROW_GROUP && (row->kind != ROW_RULE || is_point(&tracer->lens, node))) {
        draw(tracer, &walk->bundle, node);
        return;
    }
    node->rays = rays_in_reach(&walk->bundle, row, node);
    if (node->rays)
        push_children(tracer, walk, node);
}

bool trace_bundle(const Tracer *tracer, Walk *walk) {
    size_t visits = 0;
    for (size_t i = 0; i < arrlenu(tracer->roots); i++) {
        TraceNode node = tracer->roots[i];
        // The cone alone, since the rays are still in the units of another root.
        if (!bundle_cone_meets(&walk->bundle, node.centre, node.radius, node.exponent))
            continue;
        bundle_set_exponent(&walk->bundle, node.exponent);
        node.rays = walk->bundle.present;
        visit(tracer, walk, &node);
        while (arrlen(walk->stack) > 0) {
            if (++visits > MAX_VISITS || arrlen(walk->stack) > MAX_WAITING)
                return false;
            node = arrpop(walk->stack);
            visit(tracer, walk, &node);
        }
    }
    return true;
}
