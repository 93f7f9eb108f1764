#include "core/engine/probe.h"

#include "core/engine/probe_roots.h"
#include "core/scene/table/intersect.h"
#include "core/scene/table/shape.h"
#include "core/view/zoom/position.h"

// A step is a look at one call. After EASY_STEPS a ray grows coarser, so that it still gets to the
// large things beyond a thicket. After MOST_STEPS, whatever is not opened is solid.
enum { EASY_STEPS = 384, STEPS_AN_OCTAVE = 48, MOST_STEPS = 1280, MOST_LEVELS = 128 };
enum { STEPS_A_NODE = 3, STEPS_A_MOTION = 16, STEPS_A_GUESS = 96 };

// Chance knows nothing of where a rule's objects lie, so it is left to rules this much smaller.
static const double FINER = 0.25;
static const double FINEST_HURRIED = 0.01; // the coarseness from which a slow ray grows coarser
static const double SURELY_SOLID = 4;      // times over that its parts cover a node
static const double CHANCE_CELLS = 8;      // along a node; rays through one share their luck
static const double GLASS_STOPS = 0.1, DARK = 1.0 / 1024;
static const double ROUNDING = 1e-14; // of a root's unit

typedef enum { ASK_NEAREST, ASK_VISIBLE, ASK_LIGHT } Question;

// One ray on its way. Distances are in units of 2^exponent.
typedef struct {
    const Table *table;
    const ViewRoots *view;
    double time, coarseness;
    Question question;
    RaySpan span; // ends at the nearest hit so far
    int exponent, steps;
    bool hit;
    double light;
} Cast;

typedef struct {
    Affine axes;      // to view space; the origin is not kept
    Vec3 start, step; // the ray, in the node's frame
    Hsva color;
    uint32_t row, seed, id;
    int level; // below its root
} Node;

// What a ray may meet next, nearest first.
typedef struct {
    struct {
        double enter;
        uint32_t index;
    } items[TABLE_BODY_CALLS];
    int count;
} Queue;

static Vec3 reciprocals(Vec3 v) {
    return (Vec3){1 / v.x, 1 / v.y, 1 / v.z};
}

// A ray in the plane of a face makes a NaN, which leaves the span as it is.
static inline RaySpan span_in_slab(RaySpan span, double low, double high, double pace) {
    return (RaySpan){greater((pace < 0 ? high : low) * pace, span.enter),
                     lesser((pace < 0 ? low : high) * pace, span.leave)};
}

// `pace` has the reciprocals of the ray's step.
static inline RaySpan span_in_box(RaySpan span, Box box, Vec3 start, Vec3 pace) {
    span = span_in_slab(span, box.low.x - start.x, box.high.x - start.x, pace.x);
    span = span_in_slab(span, box.low.y - start.y, box.high.y - start.y, pace.y);
    return span_in_slab(span, box.low.z - start.z, box.high.z - start.z, pace.z);
}

static inline void queue_add(Queue *queue, RaySpan span, uint32_t index) {
    if (!(span.enter <= span.leave))
        return;
    int place = queue->count++;
    for (; place > 0 && queue->items[place - 1].enter > span.enter; place--)
        queue->items[place] = queue->items[place - 1];
    queue->items[place].enter = span.enter;
    queue->items[place].index = index;
}

static CallEffect effect_of(const Cast *cast, const Node *caller, uint32_t call) {
    return view_call(cast->view, cast->table, call, caller->seed, &caller->axes, cast->exponent,
                     cast->time);
}

// `own` is room for the matrix of a call that moves.
static inline const Affine *call_matrix(Cast *cast, const Node *caller, uint32_t call,
                                        Affine *own) {
    cast->steps++;
    if (!cast->table->calls[call].moves)
        return &cast->table->calls[call].matrix;
    cast->steps += STEPS_A_MOTION;
    *own = effect_of(cast, caller, call).matrix;
    return own;
}

static bool is_within_size_limits(const Cast *cast, const TableCall *call, const Node *node) {
    const Table *table = cast->table;
    Vec3 diagonal = affine_vector(&node->axes, table_call_diagonal(table, call));
    double size = ldexp(vec_length(affine_vector(&cast->view->to_world, diagonal)),
                        cast->exponent + cast->view->world_exponent);
    return size_compare(size, table->min_size, table->max_size) == 0;
}

// False if the call is dropped.
static bool make_child(Cast *cast, const Node *node, uint32_t index, Node *child) {
    const TableCall *call = &cast->table->calls[index];
    CallEffect effect = effect_of(cast, node, index);
    cast->steps += STEPS_A_NODE + (call->moves ? STEPS_A_MOTION : 0);
    Affine inverse;
    if (!affine_invert(&effect.matrix, &inverse))
        return false;
    *child = (Node){.axes = affine_compose(&node->axes, &effect.matrix),
                    .start = affine_point(&inverse, node->start),
                    .step = affine_vector(&inverse, node->step),
                    .color = node->color,
                    .row = call->row,
                    .seed = effect.seed,
                    .id = lineage_id(node->id, index),
                    .level = node->level + 1};
    if (call->moves || call->tint != TINT_NONE)
        child->color = tint_apply(&effect.tint, node->color, cast->table->pool, child->seed);
    return !call->size_limited || is_within_size_limits(cast, call, child);
}

static void block(Cast *cast, const Node *by, double distance) {
    const TableRow *row = &cast->table->rows[by->row];
    if (cast->question == ASK_LIGHT) {
        bool glass =
            row_is_shape(row) && table_material(cast->table, row->material).kind == MATERIAL_GLASS;
        cast->light *= 1 - by->color.alpha * (glass ? GLASS_STOPS : 1);
        cast->light = cast->light < DARK ? 0 : cast->light;
    } else if (by->color.alpha > 0) {
        cast->span.leave = distance;
        cast->hit = true;
    }
}

static void meet_shape(Cast *cast, const Node *node, const TableRow *row) {
    if (row->kind == ROW_TRIANGLE) {
        double distance = intersect_triangle(node->start, node->step, 1);
        if (distance >= cast->span.enter && distance < cast->span.leave)
            block(cast, node, distance);
    } else if (row_is_solid(row)) {
        RaySpan inside = intersect_span(row->kind, row->taper,
                                        vec_scale(vec_sub(node->start, BOX_UNIT_CENTER), 2),
                                        vec_scale(node->step, 2));
        bool met = inside.enter <= inside.leave && inside.enter < cast->span.leave &&
                   inside.leave > cast->span.enter + ROUNDING;
        bool spared = cast->question == ASK_LIGHT
                          ? inside.leave >= cast->span.leave
                          : cast->question == ASK_VISIBLE && inside.enter <= cast->span.enter;
        if (met && !spared)
            block(cast, node, greater(inside.enter, cast->span.enter));
    }
}

// In proportion to the area that a row, once placed, shows to rays along `step`.
static double shown_area(const TableRow *row, const Affine *matrix, Vec3 step) {
    static const double FILL[] = {
        [ROW_GROUP] = 1,       [ROW_RULE] = 1,      [ROW_BOX] = 1,        [ROW_SPHERE] = 0.52,
        [ROW_CYLINDER] = 0.79, [ROW_FRUSTUM] = 0.6, [ROW_TRIANGLE] = 0.5, [ROW_DOT] = 0};
    Vec3 half = box_half(row->bounds), across = vec_cross(step, matrix->axis[0]);
    const Vec3 *axis = matrix->axis;
    return FILL[row->kind] * (fabs(vec_dot(step, vec_cross(axis[1], axis[2]))) * half.y * half.z +
                              fabs(vec_dot(across, axis[1])) * half.x * half.y +
                              fabs(vec_dot(across, axis[2])) * half.x * half.z);
}

static double next_chance(uint32_t *luck) {
    *luck = lineage_seed(*luck, 0);
    return (*luck + 0.5) * 0x1p-32;
}

// It goes by the place in the node, and so does not change when the camera turns.
static uint32_t luck_at(const Node *node, Box bounds, double distance) {
    Vec3 at = vec_sub(vec_add(node->start, vec_scale(node->step, distance)), bounds.low);
    at = vec_scale(at, CHANCE_CELLS / box_longest(bounds));
    at = vec_lesser(vec_greater(at, (Vec3){0}), (Vec3){CHANCE_CELLS, CHANCE_CELLS, CHANCE_CELLS});
    return lineage_id(node->id, (uint32_t)at.x << 16 | (uint32_t)at.y << 8 | (uint32_t)at.z);
}

// A node covers no more than its children do together, nor they more than theirs. One line of
// descent, chosen by area, stands for all. `*node` becomes the last of that line.
static bool stops_by_chance(Cast *cast, Node *node, uint32_t luck) {
    const Table *table = cast->table;
    double needed = next_chance(&luck), cover = 1;
    int last_step = MIN(cast->steps + STEPS_A_GUESS, MOST_STEPS);
    while (!row_is_shape(&table->rows[node->row]) && cast->steps < last_step) {
        const TableRow *row = &table->rows[node->row];
        const TableBody *body = table_choose_body(table, row, node->seed);
        double sums[TABLE_BODY_CALLS], sum = 0;
        for (uint32_t i = 0; i < body->call_count; i++) {
            Affine own;
            uint32_t call = body->first_call + i;
            sums[i] = sum += shown_area(&table->rows[table->calls[call].row],
                                        call_matrix(cast, node, call, &own), node->step);
        }
        cover *= sum / shown_area(row, &AFFINE_IDENTITY, node->step);
        if (!(cover > needed))
            return false;
        double drawn = sum * next_chance(&luck);
        uint32_t chosen = 0;
        while (chosen + 1 < body->call_count && sums[chosen] < drawn)
            chosen++;
        Node child;
        if (!make_child(cast, node, body->first_call + chosen, &child))
            return false;
        *node = child;
        if (cover > SURELY_SOLID && !table->has_hairlines)
            break;
    }
    return true;
}

static bool should_open(const Cast *cast, const Node *node, const TableRow *row, double distance) {
    if (cast->steps >= MOST_STEPS || node->level >= MOST_LEVELS)
        return false;
    // Chance would let light through a mesh, and groups soon end in primitives.
    double least = row->kind == ROW_GROUP ? 0 : FINER * cast->coarseness;
    if (cast->steps > EASY_STEPS)
        least =
            greater(least, FINEST_HURRIED) * (2 << (cast->steps - EASY_STEPS) / STEPS_AN_OCTAVE);
    Vec3 side = vec_sub(row->bounds.high, row->bounds.low);
    const Vec3 *axis = node->axes.axis;
    Vec3 squares = {vec_dot(axis[0], axis[0]) * side.x * side.x,
                    vec_dot(axis[1], axis[1]) * side.y * side.y,
                    vec_dot(axis[2], axis[2]) * side.z * side.z};
    return vec_largest(squares) >= least * distance * least * distance;
}

static bool goes_as_far_as(const Cast *cast, double distance) {
    return cast->light > 0 && distance <= cast->span.leave;
}

static void visit(Cast *cast, Node *node);

static void open_node(Cast *cast, const Node *node, const TableRow *row, Vec3 pace) {
    const Table *table = cast->table;
    const TableBody *body = table_choose_body(table, row, node->seed);
    Queue queue;
    queue.count = 0;
    for (uint32_t call = body->first_call; call < body->first_call + body->call_count; call++) {
        Affine own;
        Box box = box_transform(call_matrix(cast, node, call, &own),
                                table->rows[table->calls[call].row].bounds);
        queue_add(&queue, span_in_box(cast->span, box, node->start, pace), call);
    }
    for (int i = 0; i < queue.count && goes_as_far_as(cast, queue.items[i].enter); i++) {
        Node child;
        if (make_child(cast, node, queue.items[i].index, &child))
            visit(cast, &child);
    }
}

// It may overwrite the node.
static void visit(Cast *cast, Node *node) {
    const TableRow *row = &cast->table->rows[node->row];
    if (row_is_shape(row)) {
        meet_shape(cast, node, row);
        return;
    }
    Vec3 pace = reciprocals(node->step);
    RaySpan inside = span_in_box(cast->span, row->bounds, node->start, pace);
    if (!(inside.enter <= inside.leave))
        return;
    double middle = (inside.enter + inside.leave) / 2;
    bool holds_lamp = cast->question == ASK_LIGHT && inside.leave == cast->span.leave;
    if (should_open(cast, node, row, middle))
        open_node(cast, node, row, pace);
    else if (!holds_lamp && stops_by_chance(cast, node, luck_at(node, row->bounds, middle)))
        block(cast, node, middle);
}

// `origin` is in the family's units, as the cast is.
static void visit_root(Cast *cast, const Root *root, Vec3 origin, Vec3 direction) {
    Node node = {.axes = affine_times(&root->matrix, ldexp(1, root->exponent - cast->exponent)),
                 .color = root->color,
                 .row = root->row,
                 .seed = root->seed,
                 .id = root->id};
    Affine inverse;
    if (!affine_invert(&node.axes, &inverse))
        return;
    node.start = affine_point(&inverse, origin);
    node.step = affine_vector(&inverse, direction);
    visit(cast, &node);
}

// Returns the distance of a hit that is nearer than `end`, or +infinity.
static double visit_family(Cast *cast, const ProbeRoots *roots, const ProbeFamily *family,
                           const ProbeRay *ray, double end) {
    Vec3 origin = vec_scale(ray->origin, family->scale);
    Vec3 start = affine_vector(&family->from_view, origin);
    Vec3 step = affine_vector(&family->from_view, ray->direction), pace = reciprocals(step);
    cast->span = (RaySpan){ray->start * family->scale, end * family->scale};
    RaySpan inside = span_in_box(cast->span, family->bounds, start, pace);
    if (!(inside.enter <= inside.leave) ||
        vec_largest(start) + inside.leave * vec_largest(step) < family->hollow)
        return INFINITY;
    Queue queue;
    queue.count = 0;
    for (uint32_t i = family->first; i < family->first + family->count; i++)
        queue_add(&queue, span_in_box(cast->span, roots->boxes[i], start, pace), i);
    cast->exponent = family->exponent;
    cast->hit = false;
    for (int i = 0; i < queue.count && goes_as_far_as(cast, queue.items[i].enter); i++)
        visit_root(cast, &cast->view->roots[queue.items[i].index], origin, ray->direction);
    return cast->hit ? cast->span.leave / family->scale : INFINITY;
}

static void probe(const Table *table, const ViewRoots *view, double time, double coarseness,
                  Question question, const ProbeRay *rays, int count, double *answers) {
    ProbeRoots roots = probe_roots_of(table, view);
    for (int i = 0; i < count; i++) {
        Cast cast = {table, view, time, coarseness, question, .light = 1};
        double nearest = INFINITY;
        for (ptrdiff_t k = arrlen(roots.families) - 1; k >= 0 && cast.light > 0; k--)
            nearest = lesser(nearest, visit_family(&cast, &roots, &roots.families[k], &rays[i],
                                                   lesser(nearest, rays[i].end)));
        answers[i] = question == ASK_LIGHT ? cast.light : nearest;
    }
    probe_roots_finish(&roots);
}

void probe_nearest(const Table *table, const ViewRoots *view, double time, double coarseness,
                   const ProbeRay *rays, int count, double *distances) {
    probe(table, view, time, coarseness, ASK_NEAREST, rays, count, distances);
}

void probe_visible(const Table *table, const ViewRoots *view, double time, double coarseness,
                   const ProbeRay *rays, int count, double *distances) {
    probe(table, view, time, coarseness, ASK_VISIBLE, rays, count, distances);
}

void probe_light(const Table *table, const ViewRoots *view, double time, double coarseness,
                 const ProbeRay *rays, int count, double *shares) {
    probe(table, view, time, coarseness, ASK_LIGHT, rays, count, shares);
}
